package io.carillon.faults;

import java.util.List;

/** A second installation in another schema fires the same mix, so the two use the same job ids and run ids. */
final class TwoSchemas implements Scenario {
    private Cluster neighbour;
    private Workload workload;

    @Override
    public void join(Trial trial) {
        neighbour = trial.cluster.neighbourIn("neighbour");
        neighbour.start();
        workload = new Workload(neighbour.api, false);
        workload.createMix(Math.min(Size.QUICK.rate(), trial.size.rate()), (TrueClock.now() / 1000 + 2) * 1000);
    }

    @Override
    public void inject(Trial trial) {
        TrueClock.sleep(trial.size.pick(30_000, 6000));
        workload.pauseAll();
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        Cluster.await("the neighbour's runs to end", neighbour.database()::isDrained);
        Threads.each(neighbour.executors, Member::stop);
        Evidence theirs = new Evidence(
                workload.plans(), neighbour.starts(), neighbour.api.runs(Cluster.GROUP), List.of(), TrueClock.now());
        Checker.check(theirs, trial.verdict);
        trial.demandAllRan(theirs);
    }
}
