package io.carillon.faults;

/**
 * The synchronous standby is cut off just before a handler ends, and promoted later. Meanwhile the sessions that wait for
 * it are ended, which shows their commits though the standby lacks them, and the results and triggers are sent again.
 */
final class SynchronousFailover implements Scenario {
    private static final String KEY = "ends-while-cut-off";

    private Replicas replicas;
    private long movedAt;

    @Override
    public void prepare(Trial trial) {
        replicas = new Replicas(trial, true);
    }

    @Override
    public void inject(Trial trial) {
        trial.triggers().longRun(KEY, 3000);
        TrueClock.sleep(2000);
        replicas.cutOffStandby();
        long shown = 0;
        for (int round = trial.size.pick(20, 8); round > 0; round--) {
            TrueClock.sleep(1000);
            // Every other round, so that a repeat which does not wait for the standby has time to be acknowledged.
            shown += round % 2 == 0 ? trial.cluster.database().number("""
                            select count(pg_terminate_backend(pid)) from pg_stat_activity where wait_event = 'SyncRep'
                            """) : 0;
        }
        trial.verdict.require(shown > 0, Finding.Rule.NOT_TESTED, "No commit waited for the standby");
        trial.verdict.note(shown + " commits shown and then taken back");
        replicas.killAndPromote();
        movedAt = replicas.moveAddress();
        trial.awaitCatchUp();
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        trial.demandFiringAgain(evidence, movedAt, "the move");
        trial.verdict.require(
                evidence.starts().stream().anyMatch(start -> start.key().equals(KEY) && start.endedAt() < movedAt),
                Finding.Rule.NOT_TESTED,
                "The handler did not end before the failover");
    }
}
