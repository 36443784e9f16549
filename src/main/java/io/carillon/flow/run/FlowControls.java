package io.carillon.flow.run;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRunStore;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What operators do to a flow run. Each fails with a {@link Refusal} if the run cannot take it. */
public final class FlowControls {
    /** Who asks, for which run of which flow. */
    public record Order(Tx tx, Job flow, long flowRunId, String by) {}

    private final FireLedger ledger;
    private final FlowRunStore store;
    private final FlowProgress progress;

    FlowControls(FireLedger ledger, FlowRunStore store, FlowProgress progress) {
        this.ledger = ledger;
        this.store = store;
        this.progress = progress;
    }

    /** Running steps finish, and no others start. */
    public Future<Void> pause(Order order, String reason) {
        return change(order, run -> {
            require(
                    run.is(FlowRun.State.RUNNING) || run.is(FlowRun.State.PAUSED),
                    run,
                    "only a running one can be paused");
            run.standing = run.standing.as(FlowRun.State.PAUSED, signed("Paused", order, reason));
            return Future.succeededFuture();
        });
    }

    /** Ends a pause. Without one, lets the failed and cancelled steps run again, each with only its failed shards. */
    public Future<Void> resume(Order order) {
        return change(order, run -> {
            if (run.is(FlowRun.State.PAUSED)) {
                run.standing = run.standing.as(FlowRun.State.RUNNING, "");
                run.board.checkAll();
                return Future.succeededFuture();
            }
            List<Integer> again = run.board.resume();
            require(!again.isEmpty(), run, "it has no failed step to resume from");
            return reset(order, run, again, false).compose(reset -> wake(order, run));
        });
    }

    /** Runs a step and all that follow it again, with all their shards. */
    public Future<Void> rerun(Order order, String name, String reason) {
        return change(order, run -> {
            int step = position(run, name);
            require(
                    run,
                    step,
                    "only a step that has had its turn can run again",
                    EnumSet.of(StepState.SUCCEEDED, StepState.FAILED, StepState.SKIPPED, StepState.CANCELLED));
            run.graph().from(step).stream()
                    .forEach(later -> require(
                            run,
                            later,
                            "wait for it to end, or cancel the flow run",
                            EnumSet.complementOf(EnumSet.of(StepState.RUNNING))));
            return reset(order, run, run.board.rerunFrom(step), true)
                    .compose(reset -> FlowStepStore.note(order.tx(), run.key(step), signed("Run again", order, reason)))
                    .compose(noted -> wake(order, run));
        });
    }

    /** Skipping a failed step lets the run go on. Any other is skipped when its turn comes. */
    public Future<Void> skip(Order order, String name, String reason) {
        return change(order, run -> {
            int step = position(run, name);
            require(
                    run,
                    step,
                    "only a step that has failed or has yet to run can be skipped",
                    EnumSet.of(
                            StepState.WAITING,
                            StepState.AWAITING_APPROVAL,
                            StepState.FAILED,
                            StepState.BLOCKED,
                            StepState.CANCELLED));
            boolean goesOn = run.board.state(step) == StepState.FAILED;
            run.board.skip(step);
            Future<Void> noted = FlowStepStore.note(order.tx(), run.key(step), signed("Skipped", order, reason));
            return goesOn
                    ? noted.compose(done -> reset(order, run, List.of(step), true))
                            .compose(reset -> wake(order, run))
                    : noted;
        });
    }

    public Future<Void> approve(Order order, String name, String reason) {
        return change(order, run -> {
            int step = position(run, name);
            requireAwaiting(run, step);
            run.board.approve(step);
            return FlowStepStore.note(order.tx(), run.key(step), signed("Approved", order, reason));
        });
    }

    /** Fails a step that awaits approval. */
    public Future<Void> reject(Order order, String name, String reason) {
        return change(order, run -> {
            int step = position(run, name);
            requireAwaiting(run, step);
            run.settle(step, StepState.FAILED, signed("Rejected", order, reason), null);
            return Future.succeededFuture();
        });
    }

    /** Asks the flow's own run to stop, as killing it would. A run that holds back later ones is given up. */
    public Future<Void> cancel(Order order, FlowRun run, String reason) {
        Long fireId = run.standing().fireId();
        return LiveRunStore.requestStop(
                        order.tx(), fireId == null ? List.of() : List.of(fireId), signed("Cancelled", order, reason))
                .compose(live -> live.isEmpty()
                        ? Future.failedFuture(Refusal.conflict("The flow run has already ended"))
                        : Future.succeededFuture());
    }

    private Future<Void> change(Order order, Function<OpenRun, Future<Void>> change) {
        Tx tx = order.tx();
        return store.lock(tx, List.of(order.flowRunId())).compose(found -> {
            if (found.isEmpty()) {
                throw Refusal.conflict(
                        "The flow run is waiting for its turn; until it starts, it can only be cancelled");
            }
            OpenRun run = new OpenRun(found.get(0));
            require(
                    run.standing.startedAt() != null,
                    run,
                    "it never started; trigger the flow with that business date instead");
            require(!run.is(FlowRun.State.STOPPING), run, "wait until its steps have stopped");
            return change.apply(run)
                    .compose(changed -> tx.now())
                    .compose(now -> progress.carryOn(tx, List.of(run), now));
        });
    }

    private static Future<Void> reset(Order order, OpenRun run, List<Integer> steps, boolean whole) {
        return FlowStepStore.reset(order.tx(), order.flowRunId(), steps, whole, run.board.skips());
    }

    /** A run that has ended takes its turn again with a new fire of the flow. */
    private Future<Void> wake(Order order, OpenRun run) {
        if (run.standing.isHolding()) {
            run.standing = run.standing.as(FlowRun.State.RUNNING, "");
        }
        if (run.standing.fireId() != null) {
            return Future.succeededFuture();
        }
        require(order.flow().status() != Job.Status.DELETED, run, "its flow was deleted");
        FlowRun.Occasion occasion = run.stored.occasion();
        FireDetail detail = new FireDetail(
                null,
                null,
                order.by(),
                order.flowRunId(),
                order.flowRunId(),
                null,
                occasion.flowParam(),
                occasion.businessDate(),
                Map.of());
        return order.tx()
                .now()
                .compose(now -> ledger.start(
                        order.tx(),
                        List.of(NewFire.of(order.flow(), Trigger.RERUN, occasion.scheduledAt(), now, detail))))
                .map(fires -> {
                    run.standing = run.standing.queued(fires.get(0));
                    return null;
                });
    }

    private static int position(OpenRun run, String name) {
        Integer position = run.graph().position(name);
        if (position == null) {
            throw new InvalidInput(
                    "step",
                    "the flow run has no step " + Words.quote(name)
                            + Words.hint(
                                    name,
                                    run.graph().steps().stream()
                                            .map(FlowStep::name)
                                            .toList()));
        }
        return position;
    }

    private static void requireAwaiting(OpenRun run, int step) {
        require(run, step, "it does not await approval", EnumSet.of(StepState.AWAITING_APPROVAL));
        require(run.is(FlowRun.State.RUNNING), run, "resume it first");
    }

    private static void require(boolean condition, OpenRun run, String otherwise) {
        if (!condition) {
            throw Refusal.conflict("The flow run's state is " + Words.of(run.standing.state()) + ": " + otherwise);
        }
    }

    private static void require(OpenRun run, int step, String otherwise, Set<StepState> allowed) {
        StepState state = run.board.state(step);
        if (!allowed.contains(state)) {
            throw Refusal.conflict("The state of the step "
                    + Words.quote(run.graph().step(step).name()) + " is " + Words.of(state) + ": " + otherwise);
        }
    }

    private static String signed(String what, Order order, String reason) {
        return what + " by " + order.by() + (reason.isEmpty() ? "" : ": " + reason);
    }
}
