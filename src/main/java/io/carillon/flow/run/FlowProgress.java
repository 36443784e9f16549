package io.carillon.flow.run;

import io.carillon.core.fire.FireLedger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Carries changed flow runs as far as they can go, stores them, and ends the fires of those that are over. */
final class FlowProgress {
    private final JobStore jobs;
    private final FireLedger ledger;
    private final StepLauncher launcher;
    private final List<FlowListener> listeners = new CopyOnWriteArrayList<>();

    FlowProgress(JobStore jobs, FireLedger ledger, FlowRunStore store) {
        this.jobs = jobs;
        this.ledger = ledger;
        launcher = new StepLauncher(jobs, ledger, store);
    }

    void addListener(FlowListener listener) {
        listeners.add(listener);
    }

    Future<Void> carryOn(Tx tx, Collection<OpenRun> runs, Instant now) {
        return launcher.advance(tx, runs, now)
                .compose(advanced -> jobs.current(
                        tx,
                        runs.stream()
                                .filter(FlowProgress::mayNeedAPerson)
                                .map(run -> run.stored.flowId())
                                .toList()))
                .compose(flows -> store(tx, runs, flows, now));
    }

    private Future<Void> store(Tx tx, Collection<OpenRun> runs, Map<Long, Job> flows, Instant now) {
        List<Outcome> outcomes = new ArrayList<>();
        List<FlowListener.Held> held = new ArrayList<>();
        List<FlowListener.Approval> approvals = new ArrayList<>();
        for (OpenRun run : runs) {
            Job flow = flows.get(run.stored.flowId());
            if (flow != null && flow.status() != Job.Status.DELETED && holds(run)) {
                run.standing = run.standing.held(run.reason(), now);
                held.add(new FlowListener.Held(flow, run.current()));
            } else if (isOver(run)) {
                outcomes.add(end(run, run.outcome(), run.reason(), now));
                if (run.is(FlowRun.State.SUCCEEDED)) {
                    tx.tellThisNode(Topic.FLOW_WAITS);
                }
            } else if (flow != null) {
                FlowRun current = run.current();
                run.newlyAwaitingApproval()
                        .forEach(step -> approvals.add(new FlowListener.Approval(flow, current, step)));
            }
        }
        Future<?> done = FlowRunStore.put(
                        tx, runs.stream().map(OpenRun::current).toList())
                .compose(stored -> StepWaits.keepInStep(tx, runs, now))
                .compose(kept -> FlowRunStore.tellWhyTheyWait(
                        tx,
                        runs.stream()
                                .filter(OpenRun::waitsForAnotherReason)
                                .map(OpenRun::current)
                                .toList()))
                .compose(told -> ledger.end(tx, outcomes));
        for (FlowListener listener : listeners) {
            done = held.isEmpty() ? done : done.compose(before -> listener.held(tx, held));
            done = approvals.isEmpty() ? done : done.compose(before -> listener.awaitApproval(tx, approvals));
        }
        return done.mapEmpty();
    }

    /** Ends a flow run, and gives the ending of its fire for the ledger. */
    static Outcome end(OpenRun run, FlowRun.State outcome, Phrase reason, Instant now) {
        boolean timedOut = run.hasTimedOut();
        FlowRun.Standing live = run.standing;
        run.standing = live.ended(outcome, reason, now);
        RunState state = switch (outcome) {
            case SUCCEEDED -> RunState.SUCCEEDED;
            case FAILED -> timedOut ? RunState.TIMED_OUT : RunState.FAILED;
            case SKIPPED -> RunState.SKIPPED;
            default -> RunState.KILLED;
        };
        return Outcome.of(Objects.requireNonNull(live.fireId()), live.groupId(), state, reason);
    }

    private static boolean isOver(OpenRun run) {
        return run.isUnderWay() && run.board.isSettled();
    }

    private static boolean holds(OpenRun run) {
        return run.stored.version().definition().ordered() && isOver(run) && run.outcome() == FlowRun.State.FAILED;
    }

    private static boolean mayNeedAPerson(OpenRun run) {
        return holds(run) || !run.newlyAwaitingApproval().isEmpty();
    }
}
