package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes flow runs go on after a failure. Whichever way a failed step is made good (by a resume, by running its fire
 * again, or by resuming its sub-flow) the step follows that one attempt, so it never succeeds twice.
 */
record FlowRevivals(JobStore jobs, FireLedger ledger, FlowRunStore store, FlowProgress progress) {
    private static final Set<StepState> BROKEN = EnumSet.of(StepState.FAILED, StepState.CANCELLED);

    /** A run that holds back later ones still has its turn. One that has ended takes a new one, with a new fire. */
    Future<Void> wake(FlowControls.Order order, OpenRun run) {
        Tx tx = order.tx();
        if (run.standing.isHolding()) {
            run.standing = run.standing.as(FlowRun.State.RUNNING, FlowRun.NO_MESSAGE);
        }
        if (run.standing.fireId() != null) {
            return Future.succeededFuture();
        }
        return jobs.current(tx, List.of(run.stored.flowId())).compose(found -> {
            Job flow = Objects.requireNonNull(found.get(run.stored.flowId()));
            run.require(flow.status() != Job.Status.DELETED, Phrase.of("flow.flowDeleted"));
            return waitingParent(tx, run)
                    .compose(parent -> tx.now()
                            .compose(now ->
                                    ledger.start(tx, List.of(fire(flow, run, parent.orElse(null), order.by(), now))))
                            .compose(fires -> {
                                run.standing = run.standing.queued(fires.get(0));
                                return parent.map(step -> follow(order, step, fires.get(0)))
                                        .orElse(Future.succeededFuture());
                            }));
        });
    }

    /** A person has run a step's fire again: {@code fire} is that fire with new attempts, or a new one that repeats it. */
    Future<Void> adopt(FlowControls.Order order, Fire fire) {
        return store.open(order.tx(), List.of(order.flowRunId()))
                .compose(runs -> OpenStep.of(fire, runs)
                        .map(step -> latest(order.tx(), step).compose(latest -> adopt(order, step, latest, fire)))
                        .orElse(Future.succeededFuture()));
    }

    private Future<Void> adopt(FlowControls.Order order, OpenStep step, FlowStepStore.Result latest, Fire fire) {
        boolean sameFire = Objects.equals(latest.lastFireId(), fire.id());
        String name = Words.quote(step.definition().name());
        long id = step.run().stored.id();
        if (!sameFire && !Objects.equals(latest.lastFireId(), fire.detail().sourceFireId())) {
            throw Refusal.conflict(Phrase.of("flow.stepRanSince", name, id));
        }
        if (step.definition().flow() != null || (step.definition().shardsFrom() != null && !sameFire)) {
            throw Refusal.conflict(Phrase.of("flow.resumeInstead", name, id));
        }
        Integer parallel = step.definition().parallel();
        Future<?> limited = parallel == null ? Future.succeededFuture() : FanOutStore.park(order.tx(), fire, parallel);
        boolean followed = sameFire && step.state() == StepState.RUNNING;
        return limited.compose(parked -> followed ? Future.succeededFuture() : follow(order, step, fire));
    }

    /** Makes the fire the step's, and its flow run go on. */
    private Future<Void> follow(FlowControls.Order order, OpenStep step, Fire fire) {
        Tx tx = order.tx();
        OpenRun run = step.run();
        step.require(BROKEN, Phrase.of("flow.actOnTheRun", run.stored.id()));
        run.require(!run.is(FlowRun.State.STOPPING), Phrase.of("flow.stillStopping"));
        if (step.definition().approval()) {
            throw Refusal.conflict(
                    Phrase.of("flow.asksAgain", Words.quote(step.definition().name()), run.stored.id()));
        }
        run.board.runsAgain(step.position());
        Long subRunId = step.definition().flow() == null ? null : FlowRun.idOf(fire);
        return order.mayResume()
                .apply(run.stored)
                .compose(allowed -> tx.now())
                .compose(now -> FlowStepStore.started(
                                tx, List.of(new FlowStepStore.Started(step.key(), fire, subRunId)), now)
                        .compose(started -> wake(order, run))
                        .compose(woken -> progress.carryOn(tx, List.of(run), now)));
    }

    /** The step that this run of a sub-flow is, if that step has yet to succeed or be skipped. */
    private Future<Optional<OpenStep>> waitingParent(Tx tx, OpenRun run) {
        FlowRun.Parent parent = run.stored.occasion().parent();
        if (parent == null) {
            return Future.succeededFuture(Optional.empty());
        }
        return store.open(tx, List.of(parent.flowRunId()))
                .compose(runs -> OpenStep.named(runs.get(parent.flowRunId()), parent.step())
                        .filter(step -> step.state() != StepState.SUCCEEDED && step.state() != StepState.SKIPPED)
                        .map(step -> latest(tx, step)
                                .map(latest -> Optional.of(step)
                                        .filter(same -> Objects.equals(latest.subRunId(), run.stored.id()))))
                        .orElse(Future.succeededFuture(Optional.empty())));
    }

    private static Future<FlowStepStore.Result> latest(Tx tx, OpenStep step) {
        return FlowStepStore.results(tx, Map.of(step.key(), 0))
                .map(found -> found.getOrDefault(step.key(), FlowStepStore.Result.NONE));
    }

    private NewFire fire(Job flow, OpenRun run, @Nullable OpenStep parent, String by, Instant now) {
        FlowRun.Occasion occasion = run.stored.occasion();
        FireDetail detail = new FireDetail(
                        null,
                        null,
                        by,
                        run.stored.id(),
                        (parent == null ? run : parent.run()).stored.id(),
                        parent == null ? null : parent.definition().name(),
                        occasion.flowParam(),
                        occasion.businessDate(),
                        Map.of(),
                        null,
                        List.of(),
                        null,
                        null)
                .inTrace(run.stored.traceUnder(run.stored.id(), ledger.traces()));
        return NewFire.of(flow, Trigger.RERUN, occasion.scheduledAt(), now, detail);
    }
}
