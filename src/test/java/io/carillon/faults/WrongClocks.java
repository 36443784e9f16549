package io.carillon.faults;

import static java.util.stream.Collectors.toMap;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Nodes and executors start with clocks 30 s ahead, 30 s behind and right; then all of them step about. */
final class WrongClocks implements Scenario {
    private static final List<Integer> OFFSETS = List.of(30, -30, 0);
    private static final Pattern READY = Pattern.compile("(?m)^(\\d\\S+) .*(listening on|serving at)");

    private long startedAt;

    @Override
    public void prepare(Trial trial) {
        startedAt = TrueClock.now();
        turn(trial, 0);
    }

    /** The stamp on a process's own log line shows what its clock said. */
    @Override
    public void join(Trial trial) {
        for (List<Member> kind : List.of(trial.cluster.nodes, trial.cluster.executors)) {
            for (int i = 0; i < kind.size(); i++) {
                Matcher line = READY.matcher(kind.get(i).output());
                long shown = line.find()
                        ? OffsetDateTime.parse(line.group(1)).toInstant().toEpochMilli()
                        : 0;
                long corrected = shown - 1000L * OFFSETS.get(i);
                trial.verdict.require(
                        corrected >= startedAt && corrected <= TrueClock.now(),
                        Finding.Rule.NOT_TESTED,
                        "The clock of " + kind.get(i).label() + " is not off by " + OFFSETS.get(i) + " s");
            }
        }
    }

    @Override
    public void inject(Trial trial) {
        for (int step = 1; step <= 4; step++) {
            TrueClock.sleep(3000 + trial.random.nextInt(1000));
            turn(trial, step);
        }
        TrueClock.sleep(3000);
    }

    /** Records carry the executor's own time of the end, which shows the steps as it saw them. */
    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        Map<Long, Start> starts = evidence.starts().stream().collect(toMap(Start::runId, start -> start, (a, b) -> a));
        Set<Long> seen = evidence.records().stream()
                .filter(record -> record.is("succeeded") && starts.containsKey(record.id()))
                .map(record -> 10
                        * Math.round((record.endedAt() - starts.get(record.id()).endedAt()) / 10_000.0))
                .collect(Collectors.toCollection(TreeSet::new));
        trial.verdict.note("4 steps of 30 or 60 s in every process; executors reported ends off by " + seen + " s");
    }

    private static void turn(Trial trial, int step) {
        trial.event("Clock step " + step);
        for (int i = 0; i < OFFSETS.size(); i++) {
            int offset = OFFSETS.get((i + step) % OFFSETS.size());
            trial.cluster.clocks.set(trial.cluster.nodes.get(i).name(), offset);
            trial.cluster.clocks.set(trial.cluster.executors.get(i).name(), offset);
        }
    }
}
