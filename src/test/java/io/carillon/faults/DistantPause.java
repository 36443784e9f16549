package io.carillon.faults;

import java.util.List;

/** The database is a 50 ms round trip away, and answers nothing for 5 s, so that every lease runs out at once. */
final class DistantPause implements Scenario {
    private long resumedAt;

    @Override
    public void inject(Trial trial) {
        List<FaultProxy> proxies = trial.cluster.toDatabase;
        proxies.forEach(proxy -> proxy.delayEachWay(25));
        TrueClock.sleep(3000);
        trial.awaitDispatch();
        proxies.forEach(proxy -> proxy.set(FaultProxy.Mode.PAUSE));
        TrueClock.sleep(5000);
        proxies.forEach(proxy -> proxy.set(FaultProxy.Mode.PASS));
        resumedAt = TrueClock.now();
        trial.event("The pause is over");
        TrueClock.sleep(7000);
        proxies.forEach(proxy -> proxy.delayEachWay(0));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        trial.demandFiringAgain(evidence, resumedAt, "the pause");
        trial.demand(
                trial.cluster.nodes.stream()
                        .noneMatch(node -> node.output().contains("its jobs move to the other nodes")),
                "A node was evicted");
    }
}
