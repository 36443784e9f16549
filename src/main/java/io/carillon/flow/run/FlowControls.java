package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What operators do to a flow run. Each fails with a {@link Refusal} if the run cannot take it. */
public final class FlowControls {
    /**
     * Who asks, for which flow run, and why.
     *
     * @param mayResume fails if they may not make another flow run go on, as making its step good does
     */
    public record Order(Tx tx, long flowRunId, String by, String reason, Function<FlowRun, Future<?>> mayResume) {
        Phrase signed(Phrase what) {
            return reason.isEmpty() ? what : Phrase.of("flow.because", what, reason);
        }
    }

    private final FlowRunStore store;
    private final FlowProgress progress;
    private final FlowRevivals revivals;

    FlowControls(FlowRunStore store, FlowProgress progress, FlowRevivals revivals) {
        this.store = store;
        this.progress = progress;
        this.revivals = revivals;
    }

    /** Running steps finish, and no others start, in its sub-flows too. */
    public Future<Void> pause(Order order) {
        return change(order, run -> {
            run.require(run.standing.goesOn(), Phrase.of("flow.notRunning"));
            return pause(order, run);
        });
    }

    /** Ends a pause. Without one, lets the failed and cancelled steps run again, each with only what failed in it. */
    public Future<Void> resume(Order order) {
        return change(
                order,
                run -> resume(order, run, run.is(FlowRun.State.PAUSED)).map(any -> {
                    run.require(any, Phrase.of("flow.nothingToResume"));
                    return null;
                }));
    }

    /** Runs a step and all that follow it again, with all their shards. */
    public Future<Void> rerun(Order order, String name) {
        return change(order, name, step -> {
            OpenRun run = step.run();
            step.require(
                    EnumSet.of(StepState.SUCCEEDED, StepState.FAILED, StepState.SKIPPED, StepState.CANCELLED),
                    Phrase.of("flow.notRunYet"));
            run.graph().from(step.position()).stream()
                    .forEach(later -> new OpenStep(run, later)
                            .require(
                                    EnumSet.complementOf(EnumSet.of(StepState.RUNNING)),
                                    Phrase.of("flow.stepStillRuns")));
            return run.reset(order.tx(), run.board.rerunFrom(step.position()), true)
                    .compose(reset -> note(order, step, Phrase.of("flow.runAgainBy", order.by())))
                    .compose(noted -> revivals.wake(order, run));
        });
    }

    /** Skipping a failed step lets the run go on. Any other is skipped when its turn comes. */
    public Future<Void> skip(Order order, String name) {
        return change(order, name, step -> {
            OpenRun run = step.run();
            step.require(
                    EnumSet.complementOf(EnumSet.of(
                            StepState.RUNNING, StepState.SUCCEEDED, StepState.SKIPPED, StepState.NOT_NEEDED)),
                    Phrase.of("flow.cannotSkip"));
            boolean goesOn = step.state() == StepState.FAILED;
            run.board.skip(step.position());
            return requireSecondPerson(order, step)
                    .compose(allowed -> note(order, step, Phrase.of("flow.skippedBy", order.by())))
                    .compose(noted -> goesOn
                            ? run.reset(order.tx(), List.of(step.position()), true)
                                    .compose(reset -> revivals.wake(order, run))
                            : Future.succeededFuture());
        });
    }

    public Future<Void> approve(Order order, String name) {
        return change(order, name, step -> {
            requireAwaiting(step);
            step.run().board.approve(step.position());
            return requireSecondPerson(order, step)
                    .compose(allowed -> note(order, step, Phrase.of("flow.approvedBy", order.by())));
        });
    }

    /** Fails a step that awaits approval. */
    public Future<Void> reject(Order order, String name) {
        return change(order, name, step -> {
            requireAwaiting(step);
            step.run()
                    .settle(
                            step.position(),
                            StepState.FAILED,
                            order.signed(Phrase.of("flow.rejectedBy", order.by())),
                            null);
            return Future.succeededFuture();
        });
    }

    /**
     * Lets a step that waits for an event, a flow or a time succeed without it. One of the {@code fileWaits} has a run,
     * so that is stopped, and the step is skipped once it has ended.
     */
    public Future<Void> release(Order order, String name, Set<Integer> fileWaits) {
        return change(order, name, step -> {
            if (step.state() == StepState.RUNNING && fileWaits.contains(step.position())) {
                Phrase released = Phrase.of("flow.releasedBy", order.by());
                step.run().board.skip(step.position());
                return FlowStepStore.stopRuns(order.tx(), order.flowRunId(), step.position(), order.signed(released))
                        .compose(asked -> note(order, step, released));
            }
            step.require(EnumSet.of(StepState.WATCHING), Phrase.of("flow.notWatching"));
            step.run().settle(step.position(), StepState.SUCCEEDED, FlowRun.NO_MESSAGE, null);
            return note(order, step, Phrase.of("flow.releasedBy", order.by()));
        });
    }

    /** Asks the flow's own run to stop, as killing it would. A run that has failed is given up. */
    public Future<Void> cancel(Order order, FlowRun run) {
        Phrase reason = order.signed(Phrase.of("flow.cancelledBy", order.by()));
        if (run.standing().fireId() == null && run.standing().state() == FlowRun.State.FAILED) {
            return giveUp(order, reason);
        }
        return LiveRunStore.requestStop(
                        order.tx(), Stream.ofNullable(run.standing().fireId()).toList(), reason)
                .compose(live -> live.isEmpty() ? Future.failedFuture(alreadyEnded()) : Future.succeededFuture());
    }

    /** See {@link FlowRevivals#adopt}. */
    public Future<Void> followRerun(Order order, Fire stepFire) {
        return revivals.adopt(order, stepFire);
    }

    private Future<Void> giveUp(Order order, Phrase reason) {
        return store.open(order.tx(), List.of(order.flowRunId())).compose(found -> {
            OpenRun run = found.get(order.flowRunId());
            if (run == null
                    || run.standing.fireId() != null
                    || !run.is(FlowRun.State.FAILED)
                    || run.standing.isGivenUp()) {
                throw alreadyEnded();
            }
            run.standing = run.standing.ended(
                    FlowRun.State.FAILED,
                    Phrase.of("flow.givenUp", run.standing.message(), reason),
                    Objects.requireNonNull(run.standing.endedAt()));
            return FlowRunStore.put(order.tx(), List.of(run.current()));
        });
    }

    private Future<Void> pause(Order order, OpenRun run) {
        if (run.standing.goesOn()) {
            run.standing = run.standing.as(FlowRun.State.PAUSED, order.signed(Phrase.of("flow.pausedBy", order.by())));
        }
        return inSubFlows(order, run, sub -> pause(order, sub).map(true)).mapEmpty();
    }

    /** Gives whether there was anything to resume, in the run or in its sub-flows. */
    private Future<Boolean> resume(Order order, OpenRun run, boolean onlyPauses) {
        boolean paused = run.is(FlowRun.State.PAUSED);
        if (paused) {
            run.standing = run.standing.as(FlowRun.State.RUNNING, FlowRun.NO_MESSAGE);
            run.board.checkAll();
        }
        List<Integer> again = paused || onlyPauses || run.is(FlowRun.State.STOPPING) ? List.of() : run.board.resume();
        Future<Void> own = again.isEmpty()
                ? Future.succeededFuture()
                : run.reset(order.tx(), again, false).compose(reset -> revivals.wake(order, run));
        return own.compose(done -> inSubFlows(order, run, sub -> resume(order, sub, onlyPauses)))
                .map(below -> below || paused || !again.isEmpty());
    }

    /** Changes the run's live sub-flows, and gives whether the change found anything to do in one of them. */
    private Future<Boolean> inSubFlows(Order order, OpenRun run, Function<OpenRun, Future<Boolean>> change) {
        return store.lockSubFlows(order.tx(), run.stored.id()).compose(subFlows -> {
            Future<Boolean> any = Future.succeededFuture(false);
            for (FlowRun each : subFlows) {
                OpenRun sub = new OpenRun(each);
                run.below.add(sub);
                any = any.compose(before -> change.apply(sub).map(changed -> before || changed));
            }
            return any;
        });
    }

    private Future<Void> change(Order order, String name, Function<OpenStep, Future<Void>> change) {
        return change(
                order,
                run -> change.apply(OpenStep.named(run, name)
                        .orElseThrow(() -> new InvalidInput(
                                "step",
                                Phrase.of(
                                        "flow.runHasNoStep",
                                        Words.quote(name),
                                        Words.hint(
                                                name,
                                                run.graph().steps().stream()
                                                        .map(FlowStep::name)
                                                        .toList()))))));
    }

    private Future<Void> change(Order order, Function<OpenRun, Future<Void>> change) {
        Tx tx = order.tx();
        return store.open(tx, List.of(order.flowRunId())).compose(found -> {
            OpenRun run = found.get(order.flowRunId());
            if (run == null) {
                throw Refusal.conflict(Phrase.of("flow.waitsForTurn"));
            }
            run.require(run.standing.startedAt() != null, Phrase.of("flow.neverStarted"));
            run.require(!run.is(FlowRun.State.STOPPING), Phrase.of("flow.stillStopping"));
            return change.apply(run)
                    .compose(changed -> tx.now())
                    .compose(now -> progress.carryOn(tx, run.withAllBelow().toList(), now));
        });
    }

    /** Skipping the step would get round it, so that needs the second person too. */
    private static Future<Void> requireSecondPerson(Order order, OpenStep step) {
        if (!step.definition().secondPerson()) {
            return Future.succeededFuture();
        }
        return SecondPerson.objection(order.tx(), step.run().stored, order.by()).map(objection -> {
            if (objection.isPresent()) {
                throw new Refusal(Refusal.Kind.FORBIDDEN, objection.get());
            }
            return null;
        });
    }

    private static void requireAwaiting(OpenStep step) {
        step.require(EnumSet.of(StepState.AWAITING_APPROVAL), Phrase.of("flow.notAwaiting"));
        step.run().require(step.run().is(FlowRun.State.RUNNING), Phrase.of("flow.resumeFirst"));
    }

    private static Future<Void> note(Order order, OpenStep step, Phrase what) {
        return FlowStepStore.note(order.tx(), step.key(), order.signed(what));
    }

    private static Refusal alreadyEnded() {
        return Refusal.conflict(Phrase.of("flow.alreadyEnded"));
    }
}
