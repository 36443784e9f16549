package io.carillon.core.fire;

import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Keeps each job's last result, and whether it is failing. The success of a job that is well costs nothing here if its
 * fire is a single run, since that is stored with the hour's totals.
 */
final class LastResultStore {
    /** Of a job's fires that end together, the one that counts. */
    private static final Comparator<EndedFire> WEIGHT = Comparator.comparing(LastResultStore::isVerdict)
            .thenComparing(fire -> fire.fire().scheduledAt());

    private LastResultStore() {}

    /** {@code failing} are those of the fires' jobs that were failing before. */
    static Future<?> record(Tx tx, List<EndedFire> fires, Set<Long> failing) {
        Set<Long> jobIds = new HashSet<>(failing);
        for (EndedFire fire : fires) {
            if (!isPlainSuccess(fire)) {
                jobIds.add(fire.job().id());
            }
        }
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        Map<Long, EndedFire> byJob = fires.stream()
                .filter(fire -> jobIds.contains(fire.job().id())
                        && !fire.lastRun().outcome().hasCode(PassedOver.PAUSED))
                .collect(Collectors.toMap(
                        fire -> fire.job().id(),
                        fire -> fire,
                        (a, b) -> WEIGHT.compare(a, b) > 0 ? a : b,
                        TreeMap::new));
        if (byJob.isEmpty()) {
            return Future.succeededFuture();
        }
        Collection<EndedFire> last = byJob.values();
        return tx.sql("""
                insert into job_result as t (job_id, fire_id, run_id, state, scheduled_at, ended_at, failing)
                select * from unnest(#{jobs}::bigint[], #{fires}::bigint[], #{runs}::bigint[], #{states}::text[],
                                     #{scheduled}::timestamptz[], #{ended}::timestamptz[], #{failing}::boolean[])
                on conflict (job_id) do update set fire_id = excluded.fire_id, run_id = excluded.run_id, state = excluded.state,
                    scheduled_at = excluded.scheduled_at, ended_at = excluded.ended_at,
                    failing = excluded.failing or t.failing and excluded.state <> 'succeeded'
                where not t.failing or t.fire_id = excluded.fire_id
                   or (excluded.failing or excluded.state = 'succeeded') and excluded.scheduled_at >= t.scheduled_at
                """)
                .with("jobs", Columns.longs(byJob.keySet()))
                .with("fires", Columns.longs(last, fire -> fire.fire().id()))
                .with(
                        "runs",
                        Columns.longs(
                                last, fire -> Attempt.decisive(fire.shards()).runId()))
                .with("states", Columns.words(last, EndedFire::state))
                .with("scheduled", Columns.instants(last, fire -> fire.fire().scheduledAt()))
                .with("ended", Columns.instants(last, LastResultStore::endedAt))
                .with("failing", Columns.flags(last, EndedFire::isFailing))
                .execute();
    }

    private static boolean isPlainSuccess(EndedFire fire) {
        LiveRun run = fire.lastRun().run();
        return run.state() == RunState.SUCCEEDED
                && run.id() == run.fire().id()
                && run.shard().total() == 1;
    }

    /** A fire that was skipped or stopped before it did anything says nothing of whether the job is well. */
    private static boolean isVerdict(EndedFire fire) {
        return fire.state() == RunState.SUCCEEDED || fire.isFailing();
    }

    private static Instant endedAt(EndedFire fire) {
        return Objects.requireNonNullElse(
                fire.lastRun().outcome().endedAt(), fire.lastRun().storedAt());
    }
}
