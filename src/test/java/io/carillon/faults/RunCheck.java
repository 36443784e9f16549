package io.carillon.faults;

import static java.util.stream.Collectors.groupingBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the runs of one job, whatever fired them: the journal against itself, and against the records. */
final class RunCheck {
    private record Work(String fire, int shard, int attempt) {}

    private final Plan plan;
    private final List<Start> starts;
    private final List<Recorded> records;
    private final Verdict verdict;
    private final Map<Long, Recorded> byId = new HashMap<>();

    RunCheck(Plan plan, List<Start> starts, List<Recorded> records, Verdict verdict) {
        this.plan = plan;
        this.starts = starts;
        this.records = records;
        this.verdict = verdict;
    }

    void check() {
        for (Recorded record : records) {
            if (byId.put(record.id(), record) != null) {
                found(Finding.Rule.WRONG_RECORD, "is listed twice", record);
            }
        }
        Set<Long> started = new HashSet<>();
        Set<Work> done = new HashSet<>();
        for (Start start : starts) {
            if (!started.add(start.runId()) || !done.add(new Work(fireOf(start), start.shard(), start.attempt()))) {
                found(Finding.Rule.DOUBLED, "started again", start);
            }
            time(start);
            compare(start, byId.get(start.runId()));
        }
        records.forEach(record -> judge(record, started.contains(record.id())));
        records.stream().collect(groupingBy(Recorded::fireId)).values().forEach(this::fire);
        if (plan.kind().exclusive) {
            overlaps();
        }
    }

    private String fireOf(Start start) {
        return plan.isScheduled() ? String.valueOf(start.scheduledAt()) : start.key();
    }

    private void time(Start start) {
        long late = start.startedAt() - start.scheduledAt();
        if (late < 0) {
            found(Finding.Rule.EARLY, "started " + -late + " ms early", start);
        }
        if (start.attempt() == 1 && late > verdict.worstLateness) {
            verdict.worstLateness = late;
            verdict.latest = plan.name() + " at " + Instant.ofEpochMilli(start.scheduledAt()) + ", " + start;
        }
    }

    private void compare(Start start, Recorded record) {
        if (record == null) {
            found(Finding.Rule.LOST, "ran, and has no record", start);
        } else if (record.scheduledAt() != start.scheduledAt()
                || record.shard() != start.shard()
                || record.attempt() != start.attempt()) {
            found(Finding.Rule.WRONG_RECORD, "was told otherwise: " + start, record);
        } else if (record.is("lost")) {
            if (start.hasEnded() && start.resultOwed() && !record.lateResult()) {
                found(Finding.Rule.LOST, "ended, and its result is not attached", record);
            }
        } else if (!record.isLive() && !(start.hasEnded() && record.is(start.succeeded() ? "succeeded" : "failed"))) {
            found(Finding.Rule.WRONG_RECORD, "ended otherwise: " + start, record);
        }
    }

    private void judge(Recorded record, boolean started) {
        verdict.lostRecords += record.is("lost") ? 1 : 0;
        verdict.lostUnstarted += record.is("lost") && !started ? 1 : 0;
        if (record.isLive()) {
            found(Finding.Rule.UNFINISHED, "has not ended", record);
        } else if (record.is("succeeded") && !started) {
            found(Finding.Rule.LOST, "never ran", record);
        } else if (!record.is("succeeded") && record.message().isBlank()) {
            found(Finding.Rule.WRONG_RECORD, "gives no reason", record);
        }
    }

    private void fire(List<Recorded> runs) {
        Map<Integer, List<Recorded>> shards = runs.stream().collect(groupingBy(Recorded::shard));
        if (shards.size() != plan.kind().shards && !runs.stream().allMatch(Recorded::saysNeverStarted)) {
            found(Finding.Rule.LOST, "has the shards " + shards.keySet(), runs.get(0));
        }
        shards.values().forEach(this::attempts);
    }

    private void attempts(List<Recorded> shard) {
        shard.sort(Comparator.comparingInt(Recorded::attempt));
        boolean wanted = true;
        for (int i = 0; i < shard.size(); i++) {
            Recorded record = shard.get(i);
            if (!wanted || record.attempt() != i + 1) {
                found(Finding.Rule.DOUBLED, "is an attempt that nothing called for", record);
            }
            wanted = record.callsForRetry() && record.attempt() <= plan.kind().retries;
        }
        if (wanted) {
            found(Finding.Rule.LOST, "was not retried", shard.get(shard.size() - 1));
        }
    }

    /** The shards of one fire may run together. */
    private void overlaps() {
        List<Start> open = new ArrayList<>();
        starts.stream()
                .filter(start -> !byId.containsKey(start.runId())
                        || !byId.get(start.runId()).is("lost"))
                .sorted(Comparator.comparingLong(Start::startedAt).thenComparingLong(Start::endedAt))
                .forEach(start -> {
                    open.removeIf(earlier -> earlier.endedAt() <= start.startedAt());
                    open.stream()
                            .filter(earlier -> !fireOf(earlier).equals(fireOf(start)))
                            .findFirst()
                            .ifPresent(earlier -> found(Finding.Rule.OVERLAP, "started during " + earlier, start));
                    open.add(start);
                });
    }

    private void found(Finding.Rule rule, String what, Object run) {
        verdict.add(rule, "A run of " + plan.name() + " " + what + ": " + run);
    }
}
