package io.carillon.faults;

import io.carillon.input.Words;
import java.util.List;

/** One executor is cut off in both directions. Meanwhile the replies from and to another are dropped, then delayed. */
final class ExecutorCutOff implements Scenario {
    @Override
    public void inject(Trial trial) {
        List<Integer> order = trial.shuffled(List.of(0, 1, 2));
        TrueClock.sleep(2000);
        trial.awaitDispatch();
        long until = TrueClock.now() + trial.size.pick(60_000, 25_000);
        set(trial, order.get(0), FaultProxy.Mode.SILENCE);
        // First, and again once the silent executor has been dropped and the others carry its share.
        spoilReplies(trial, order.get(1));
        if (!trial.size.quick()) {
            TrueClock.sleep(10_000);
            spoilReplies(trial, order.get(2));
            set(trial, order.get(1), FaultProxy.Mode.PARTITION);
            TrueClock.sleep(4000);
            set(trial, order.get(1), FaultProxy.Mode.PASS);
        }
        TrueClock.sleepUntil(until);
        set(trial, order.get(0), FaultProxy.Mode.PASS);
        trial.cluster.awaitExecutors(order.size());
        Cluster.await(
                "a late result",
                () -> trial.cluster.database().number("select count(late_result) from run where state = 'lost'") > 0);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, record -> record.is("lost"));
        long late = evidence.records().stream().filter(Recorded::lateResult).count();
        trial.verdict.require(late > 0, Finding.Rule.UNMET, "No late result is attached to a lost record");
        trial.verdict.note(late + " late results attached to lost records");
    }

    private static void spoilReplies(Trial trial, int executor) {
        for (FaultProxy.Mode mode : List.of(FaultProxy.Mode.DROP_REPLIES, FaultProxy.Mode.DELAY_REPLIES)) {
            set(trial, executor, mode);
            TrueClock.sleep(8000);
            int spoiled = trial.cluster.toExecutor.get(executor).takeSpoiled();
            trial.verdict.require(spoiled > 0, Finding.Rule.NOT_TESTED, mode + " met no reply");
            trial.verdict.note(Words.of(mode).replace('_', ' ') + ": " + spoiled);
        }
        set(trial, executor, FaultProxy.Mode.PASS);
    }

    private static void set(Trial trial, int executor, FaultProxy.Mode mode) {
        trial.event(mode + " for executor" + executor);
        trial.cluster.toExecutor.get(executor).set(mode);
        trial.cluster.fromExecutor.get(executor).forEach(proxy -> proxy.set(mode));
    }
}
