package io.carillon.faults;

/** After a failover the old primary returns as a standby, where nodes reach it until the address moves 4 s later. */
final class Demotion implements Scenario {
    private Replicas replicas;
    private long movedAt;

    @Override
    public void prepare(Trial trial) {
        replicas = new Replicas(trial, true);
    }

    @Override
    public void inject(Trial trial) {
        trial.awaitDispatch();
        replicas.killAndPromote();
        replicas.primary.startAsStandby();
        trial.event("The old primary is a standby");
        TrueClock.sleep(4000);
        movedAt = replicas.moveAddress();
        trial.awaitCatchUp();
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        trial.demandFiringAgain(evidence, movedAt, "the move");
    }
}
