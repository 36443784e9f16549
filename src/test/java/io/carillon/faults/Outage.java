package io.carillon.faults;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.function.Predicate;

/** {@code kill -9} of all nodes at once, with runs that end during the outage and one that outlasts it. */
final class Outage implements Scenario {
    /** Instants this near to an outage's edges may have been written ahead, or be within the misfire threshold. */
    private static final int EDGE_MS = 6000;

    private long killedAt;
    private long backAt;

    @Override
    public void inject(Trial trial) {
        int duration = trial.size.pick(60_000, 20_000);
        trial.triggers().longRun("ends-within", duration / 2);
        trial.triggers().longRun("outlasts", duration + 10_000);
        TrueClock.sleep(1000);
        trial.awaitDispatch();
        Threads.each(trial.cluster.nodes, Member::kill);
        killedAt = TrueClock.now();
        trial.event("Killed all nodes");
        TrueClock.sleep(duration);
        backAt = TrueClock.now();
        trial.cluster.nodes.forEach(Member::start);
        trial.cluster.nodes.forEach(trial.cluster::awaitReady);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        judge(trial, evidence, killedAt, backAt);
        long spooled = evidence.starts().stream()
                .filter(start -> start.endedAt() > killedAt && start.endedAt() < backAt)
                .count();
        trial.verdict.require(spooled > 0, Finding.Rule.NOT_TESTED, "No handler ended during the outage");
        trial.verdict.note(spooled + " handlers ended while no node was up");
    }

    /** Only the misfire policy passed over fires, and in the middle of the outage it did so as each job says. */
    static void judge(Trial trial, Evidence evidence, long from, long until) {
        Predicate<Recorded> misfire = Recorded::isMisfire;
        trial.demandAllRan(evidence, misfire);
        Set<Long> passedOver = evidence.records().stream()
                .filter(misfire)
                .filter(record -> record.lastInstant() > from + EDGE_MS && record.scheduledAt() < until - EDGE_MS)
                .map(Recorded::jobId)
                .collect(toSet());
        for (Plan job : trial.workload.plans(Plan.Kind.ALLOW)) {
            String policy = Workload.misfireOf(job.name());
            trial.verdict.require(
                    passedOver.contains(job.id()) != policy.equals("catch_up"),
                    Finding.Rule.UNMET,
                    "The outage is not on record as misfire: " + policy + " says for " + job.name());
        }
    }
}
