package io.carillon.faults;

/** A failover to a standby that lacks the last seconds: 4 s, or at full size more than is written ahead. */
final class AsynchronousFailover implements Scenario {
    private Replicas replicas;
    private long cutAt;
    private long movedAt;

    @Override
    public void prepare(Trial trial) {
        replicas = new Replicas(trial, false);
    }

    @Override
    public void inject(Trial trial) {
        trial.awaitDispatch();
        cutAt = TrueClock.now();
        replicas.cutOffStandby();
        TrueClock.sleep(trial.size.pick(12_000, 4000));
        replicas.killAndPromote();
        movedAt = replicas.moveAddress();
        trial.awaitCatchUp();
    }

    @Override
    public Evidence excuse(Trial trial, Evidence evidence) {
        return trial.triggers().withoutThoseLost(evidence, cutAt, movedAt);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        trial.demandFiringAgain(evidence, movedAt, "the move");
    }
}
