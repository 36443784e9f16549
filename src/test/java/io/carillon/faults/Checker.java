package io.carillon.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Holds the evidence of a trial against the promise. Pure. */
final class Checker {
    private final Evidence evidence;
    private final Verdict verdict;
    private final Map<Long, List<Start>> startsByJob;
    private final Map<Long, List<Recorded>> recordsByJob;

    private Checker(Evidence evidence, Verdict verdict) {
        this.evidence = evidence;
        this.verdict = verdict;
        startsByJob = evidence.starts().stream().collect(groupingBy(Start::jobId));
        recordsByJob = evidence.records().stream().collect(groupingBy(Recorded::jobId));
    }

    static Verdict check(Evidence evidence, Verdict verdict) {
        Checker checker = new Checker(evidence, verdict);
        evidence.plans().forEach(checker::check);
        return verdict;
    }

    /** One id on two jobs. Within a job, {@link RunCheck} finds it. */
    static void checkIds(List<Start> starts, Verdict verdict) {
        Map<Long, Long> jobs = new HashMap<>();
        for (Start start : starts) {
            Long other = jobs.putIfAbsent(start.runId(), start.jobId());
            if (other != null && other != start.jobId()) {
                verdict.add(Finding.Rule.DOUBLED, "Job " + other + " had a run with the id of " + start);
            }
        }
    }

    private void check(Plan plan) {
        new RunCheck(plan, starts(plan), records(plan.id()), verdict).check();
        if (plan.isScheduled()) {
            instants(plan);
        } else if (plan.kind() == Plan.Kind.TRIGGERED) {
            triggers(plan);
        } else if (plan.kind() == Plan.Kind.CHILD) {
            children(plan);
        }
    }

    private void instants(Plan plan) {
        NavigableSet<Long> possible = plan.timeline().possible(evidence.horizon());
        Set<Long> started = starts(plan).stream().map(Start::scheduledAt).collect(toSet());
        Map<Long, Long> fireAt = new HashMap<>();
        for (Recorded record : records(plan.id())) {
            NavigableSet<Long> grid =
                    record.isPause() ? plan.timeline().unpaused().possible(evidence.horizon()) : possible;
            Set<Long> covered = grid.subSet(record.scheduledAt(), true, record.lastInstant(), true);
            if (record.isPause() && covered.stream().anyMatch(plan.timeline()::isCertain)) {
                verdict.add(Finding.Rule.WRONG_RECORD, plan.name() + " was not paused for all of " + record);
            } else if (!grid.contains(record.scheduledAt())) {
                verdict.add(Finding.Rule.NOT_DUE, plan.name() + " was paused or not due: " + record);
            } else if (covered.size() != record.instants()) {
                verdict.add(Finding.Rule.WRONG_RECORD, "It spans " + covered.size() + " instants: " + record);
            }
            for (long instant : covered) {
                Long other = fireAt.putIfAbsent(instant, record.fireId());
                if (other != null && other != record.fireId()) {
                    verdict.add(Finding.Rule.DOUBLED, "Fire " + other + " is for an instant of " + record);
                }
            }
        }
        for (long instant : possible) {
            if (plan.timeline().isCertain(instant)) {
                account(
                        started.contains(instant),
                        fireAt.containsKey(instant),
                        () -> plan.name() + " (job " + plan.id() + ") at " + Instant.ofEpochMilli(instant));
            }
        }
    }

    private void triggers(Plan plan) {
        Set<Long> fires = records(plan.id()).stream().map(Recorded::fireId).collect(toSet());
        Set<String> started = starts(plan).stream().map(Start::key).collect(toSet());
        evidence.acks().stream()
                .filter(ack -> ack.jobId() == plan.id())
                .collect(groupingBy(Evidence.Ack::key, Collectors.mapping(Evidence.Ack::fireId, toSet())))
                .forEach((key, ids) -> {
                    verdict.require(ids.size() == 1, Finding.Rule.DOUBLED, "Trigger " + key + " made fires " + ids);
                    account(started.contains(key), fires.containsAll(ids), () -> "Trigger " + key + ", fire " + ids);
                });
    }

    /** A child that never started has no journal line to name its parent, so those are matched by their number. */
    private void children(Plan plan) {
        Set<String> parents = records(plan.parentId()).stream()
                .filter(record -> record.is("succeeded"))
                .collect(groupingBy(Recorded::fireId, Collectors.mapping(Recorded::shard, toSet())))
                .entrySet()
                .stream()
                .filter(fire -> fire.getValue().size() == Plan.Kind.PARENT.shards)
                .map(fire -> fire.getKey().toString())
                .collect(toSet());
        Set<String> started = starts(plan).stream().map(Start::key).collect(toSet());
        for (String key : started) {
            verdict.require(
                    parents.contains(key),
                    Finding.Rule.NOT_DUE,
                    plan.name() + " ran, but " + key + " had not succeeded");
        }
        long fires =
                records(plan.id()).stream().map(Recorded::fireId).distinct().count();
        verdict.require(
                fires <= parents.size(),
                Finding.Rule.DOUBLED,
                plan.name() + " has " + fires + " fires for " + parents.size() + " of its parent");
        long unstarted = fires - started.size();
        for (String parent : parents) {
            boolean ran = started.contains(parent);
            account(ran, ran || unstarted-- > 0, () -> plan.name() + " after fire " + parent);
        }
    }

    private void account(boolean started, boolean onRecord, Supplier<String> fire) {
        verdict.due++;
        if (started) {
            verdict.started++;
        } else if (onRecord) {
            verdict.explained++;
        }
        if (!onRecord) {
            verdict.add(Finding.Rule.LOST, fire.get() + " is not on record");
        }
    }

    private List<Start> starts(Plan plan) {
        return startsByJob.getOrDefault(plan.id(), List.of());
    }

    private List<Recorded> records(long jobId) {
        return recordsByJob.getOrDefault(jobId, List.of());
    }
}
