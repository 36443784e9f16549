package io.carillon.faults;

import java.util.List;

/** Commits whose replies are lost, connections that are silently dropped, and then PostgreSQL killed. */
final class DatabaseFaults implements Scenario {
    private long killedAt;
    private long backAt;

    @Override
    public void inject(Trial trial) {
        List<FaultProxy> proxies = trial.cluster.toDatabase;
        spoil(trial, proxies, FaultProxy.Mode.CUT_COMMITS, 8000);
        int cut = proxies.stream().mapToInt(FaultProxy::takeSpoiled).sum();
        trial.verdict.require(cut > 0, Finding.Rule.NOT_TESTED, "No commit's reply was cut");
        trial.verdict.note(cut + " replies to COMMIT cut");
        spoil(trial, List.of(trial.anyOf(proxies)), FaultProxy.Mode.SILENCE, 5000);
        spoil(trial, proxies, FaultProxy.Mode.SILENCE, 1000);

        trial.awaitDispatch();
        trial.cluster.postgres().kill();
        killedAt = TrueClock.now();
        trial.event("Killed PostgreSQL");
        TrueClock.sleep(trial.size.pick(30_000, 16_000));
        trial.cluster.postgres().start();
        backAt = TrueClock.now();
        recover(trial);
        trial.verdict.note("caught up " + (TrueClock.now() - backAt) + " ms after PostgreSQL was back");
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        Outage.judge(trial, evidence, killedAt, backAt);
    }

    private static void spoil(Trial trial, List<FaultProxy> proxies, FaultProxy.Mode mode, long millis) {
        trial.awaitDispatch();
        trial.event(mode + " for " + proxies.size() + " nodes");
        proxies.forEach(proxy -> proxy.set(mode));
        TrueClock.sleep(millis);
        proxies.forEach(proxy -> proxy.set(FaultProxy.Mode.PASS));
        recover(trial);
    }

    private static void recover(Trial trial) {
        trial.event("The database can be reached");
        trial.awaitCatchUp();
        trial.cluster.nodes.forEach(trial.cluster::awaitReady);
    }
}
