package io.carillon.faults;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Far more fires than the machine can carry, on top of the usual mix, while a client keeps calling the API. */
final class Overload implements Scenario {
    private static final int API_LIMIT_MS = 10_000;
    private static final int DRAIN_LIMIT_MS = 900_000;

    @Override
    public void inject(Trial trial) {
        int jobs = trial.size.overloadRate() * Workload.BEAT_MS / 1000;
        long first = TrueClock.now() + 5000 + jobs * 4L / 3;
        long last = first + trial.size.pick(30_000, 8000) - 1;
        trial.workload.create(IntStream.range(0, jobs)
                .mapToObj(i -> new Workload.Draft(
                        "load-" + i,
                        Plan.Kind.LOAD,
                        new Timeline.Grid(first + i % Workload.BEAT_MS, Workload.BEAT_MS, last)))
                .toList());
        trial.verdict.require(
                TrueClock.now() < first, Finding.Rule.NOT_TESTED, "The load began before all jobs were made");
        trial.event("Made " + jobs + " jobs");
        AtomicLong slowest = new AtomicLong();
        try (Ticker client = new Ticker(1, 300, tick -> slowest.accumulateAndGet(call(trial), Math::max))) {
            TrueClock.sleepUntil(last);
            trial.event("The load is over");
            trial.verdict.require(
                    TrueClock.within(
                            DRAIN_LIMIT_MS, () -> trial.cluster.database().hasCaughtUp(last)),
                    Finding.Rule.UNFINISHED,
                    "The backlog did not drain in " + DRAIN_LIMIT_MS + " ms");
            trial.verdict.note("backlog drained " + (TrueClock.now() - last) / 1000 + " s after the load ended");
        }
        trial.verdict.note("slowest API call " + slowest + " ms");
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        for (Member node : trial.cluster.nodes) {
            trial.verdict.require(
                    !node.output().contains("lease ran out"), Finding.Rule.UNMET, node.label() + " lost its lease");
        }
    }

    private static long call(Trial trial) {
        Member node = trial.cluster.api.nextNode();
        long asked = TrueClock.now();
        trial.verdict.require(
                trial.cluster
                        .api
                        .attempt(node, "GET", "/runs?limit=10", null, API_LIMIT_MS)
                        .isPresent(),
                Finding.Rule.UNMET,
                node.label() + " did not answer a call made at " + Instant.ofEpochMilli(asked));
        return TrueClock.now() - asked;
    }
}
