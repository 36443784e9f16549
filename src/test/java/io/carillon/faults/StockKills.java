package io.carillon.faults;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.carillon.testing.StockExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Node kills, with real xxl-job-core executors of three versions, which would run a resent run again. */
final class StockKills implements Scenario {
    private static final List<String> VERSIONS = List.of("2.3.1", "2.4.2", "3.3.2");

    private final List<StockExecutor> executors = new ArrayList<>();

    @Override
    public void join(Trial trial) {
        Cluster cluster = trial.cluster;
        String admins = cluster.nodes.stream().map(Member::url).collect(joining(","));
        for (String version : VERSIONS) {
            executors.add(cluster.own(StockExecutor.launch(version, admins, Cluster.GROUP, cluster.token)));
        }
        executors.forEach(StockExecutor::awaitListening);
        cluster.awaitExecutors(executors.size());
    }

    @Override
    public void inject(Trial trial) {
        NodeKills.kill(trial, trial.size.pick(10, 3));
    }

    /** A stock handler is told its run's id and no more, so the instant, shard and attempt come from the record. */
    @Override
    public List<Start> starts(List<Recorded> records) {
        Map<Long, Recorded> byId = records.stream().collect(toMap(Recorded::id, record -> record, (a, b) -> a));
        List<StockExecutor.Entry> entries =
                executors.stream().flatMap(each -> each.journal().stream()).toList();
        Map<Long, Long> ends = entries.stream()
                .filter(entry -> !entry.start())
                .collect(toMap(StockExecutor.Entry::runId, entry -> entry.at().toEpochMilli(), Math::max));
        return entries.stream()
                .filter(StockExecutor.Entry::start)
                .map(entry -> start(entry, byId.get(entry.runId()), ends.getOrDefault(entry.runId(), Start.NEVER)))
                .toList();
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(5000);
        trial.verdict.note("xxl-job-core " + String.join(", ", VERSIONS));
    }

    private static Start start(StockExecutor.Entry entry, Recorded record, long endedAt) {
        long at = entry.at().toEpochMilli();
        return new Start(
                entry.runId(),
                entry.jobId(),
                record == null ? at : record.scheduledAt(),
                record == null ? 0 : record.shard(),
                record == null ? 1 : record.attempt(),
                entry.param(),
                at,
                endedAt,
                true,
                true);
    }
}
