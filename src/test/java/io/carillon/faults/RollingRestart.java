package io.carillon.faults;

/** SIGTERM and a new start for each node in turn, then for each executor. */
final class RollingRestart implements Scenario {
    @Override
    public void inject(Trial trial) {
        restartNodes(trial);
        for (Member executor : trial.shuffled(trial.cluster.executors)) {
            restart(trial, executor);
            executor.process().awaitUrl();
            trial.cluster.awaitExecutors(trial.cluster.executors.size());
        }
        TrueClock.sleep(1000);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(1000);
    }

    static void restartNodes(Trial trial) {
        for (Member node : trial.shuffled(trial.cluster.nodes)) {
            restart(trial, node);
            trial.cluster.awaitReady(node);
            Cluster.await(
                    node.label() + " to own slices",
                    () -> trial.cluster.database().slicesOf(node) > 0);
        }
    }

    private static void restart(Trial trial, Member member) {
        trial.awaitDispatch();
        trial.event("Stopping " + member.label());
        member.stop();
        member.start();
        trial.event("Starting " + member.label());
    }
}
