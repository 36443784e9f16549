package io.carillon.faults;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;

/** {@code kill -9} of two executors with runs in hand: one starts again at once on its address, and one stays away. */
final class ExecutorDeaths implements Scenario {
    private static final int LIMIT_MS = 20_000;

    private long killedAt;

    @Override
    public void inject(Trial trial) {
        List<Member> victims = trial.shuffled(trial.cluster.executors).subList(0, 2);
        TrueClock.sleep(2000);
        trial.awaitDispatch();
        killedAt = TrueClock.now();
        Threads.each(victims, Member::kill);
        trial.event(
                "Killed " + victims.get(0).label() + " and " + victims.get(1).label());
        victims.get(0).start();
        TrueClock.sleepUntil(killedAt + LIMIT_MS);
        victims.get(1).start();
        victims.forEach(victim -> victim.process().awaitUrl());
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, record -> record.is("lost"));
        List<Recorded> lost =
                evidence.records().stream().filter(record -> record.is("lost")).toList();
        Set<Long> lostIds = lost.stream().map(Recorded::id).collect(toSet());
        evidence.starts().stream()
                .filter(start -> start.resultOwed() && lostIds.contains(start.runId()))
                .forEach(start -> trial.verdict.add(Finding.Rule.UNMET, "A healthy executor's run is lost: " + start));
        Set<Long> lostFires = lost.stream().map(Recorded::fireId).collect(toSet());
        long retried = evidence.records().stream()
                .filter(record -> record.attempt() > 1 && lostFires.contains(record.fireId()))
                .count();
        long slowest = lost.stream().mapToLong(Recorded::endedAt).max().orElse(killedAt) - killedAt;
        trial.verdict.require(retried > 0, Finding.Rule.NOT_TESTED, "No run of a job with retries was lost");
        trial.verdict.require(slowest <= LIMIT_MS, Finding.Rule.LATE, "A run became lost after " + slowest + " ms");
        trial.verdict.note(
                lost.size() + " runs became lost, the last after " + slowest + " ms; " + retried + " retries");
    }
}
