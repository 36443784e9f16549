package io.carillon.flow.run;

import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.FlowHost;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Stretch;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the engine calls: begins and stops flow runs, and advances them as their steps end. */
public final class FlowRunner implements FlowHost, FireListener {
    public static final Phrase UNREADABLE = Phrase.of("flow.unreadable");

    private final JobStore jobs;
    private final FireLedger ledger;
    private final FlowRunStore store;
    private final FlowRunDrafts drafts;
    private final FlowProgress progress;

    /** The caller adds it to the ledger's listeners. */
    public FlowRunner(JobStore jobs, FireLedger ledger, FlowVersionStore versions) {
        this.jobs = jobs;
        this.ledger = ledger;
        store = new FlowRunStore(versions);
        drafts = new FlowRunDrafts(jobs, versions);
        progress = new FlowProgress(jobs, ledger, store);
    }

    /** Call it before the engine starts. */
    public void addListener(FlowListener listener) {
        progress.addListener(listener);
    }

    public FlowControls controls() {
        return new FlowControls(store, progress, new FlowRevivals(jobs, ledger, store, progress));
    }

    @Override
    public Future<?> begin(Tx tx, List<LiveRun> live) {
        return tx.now().compose(now -> new FlowRunStarts(jobs, ledger, store, drafts, progress).begin(tx, live, now));
    }

    /** Steps are asked before the lock is taken, since a transaction that stores their results takes them in that order. */
    @Override
    public Future<?> stop(Tx tx, List<LiveRun> live) {
        Future<Void> asked = Future.succeededFuture();
        for (LiveRun each : live) {
            asked = asked.compose(before -> FlowStepStore.stopRuns(tx, FlowRun.idOf(each.fire()), stopReason(each)));
        }
        return asked.compose(done -> tx.now())
                .compose(now -> store.open(
                                tx,
                                live.stream()
                                        .map(each -> FlowRun.idOf(each.fire()))
                                        .toList())
                        .compose(runs -> {
                            List<Outcome> over = new ArrayList<>();
                            for (LiveRun each : live) {
                                OpenRun run = runs.get(FlowRun.idOf(each.fire()));
                                if (run == null) {
                                    over.add(Outcome.of(each, RunState.KILLED, stopReason(each)));
                                } else if (isFor(run, each.fire()) && run.standing.isHolding()) {
                                    Phrase reason = Phrase.of("flow.givenUp", run.standing.message(), stopReason(each));
                                    FlowProgress.end(run, FlowRun.State.FAILED, reason, now);
                                    over.add(Outcome.of(each, RunState.KILLED, reason));
                                } else if (isFor(run, each.fire())) {
                                    run.stop(stopReason(each));
                                }
                            }
                            return carryOn(tx, runs.values(), now).compose(stopped -> ledger.end(tx, over));
                        }));
    }

    @Override
    public Future<?> ended(Tx tx, List<EndedRun> ended, List<EndedFire> fires) {
        Set<Long> ids = new HashSet<>();
        List<EndedRun> passedOver = new ArrayList<>();
        for (EndedRun each : ended) {
            Fire fire = each.run().fire();
            if (fire.detail().step() != null && fire.detail().flowRunId() != null) {
                ids.add(fire.detail().flowRunId());
            }
            if (each.job().spec().isFlow()
                    && (each.state() == RunState.SKIPPED || each.state() == RunState.CANCELLED)) {
                ids.add(FlowRun.idOf(fire));
                passedOver.add(each);
            }
        }
        if (ids.isEmpty()) {
            return Future.succeededFuture();
        }
        Instant now = ended.get(0).storedAt();
        return store.open(tx, ids)
                .compose(runs -> passOver(tx, passedOver, runs, now)
                        .compose(recorded -> StepResults.apply(tx, fires, runs))
                        .compose(applied -> StepResults.makeRoom(tx, ended, runs))
                        .compose(made -> carryOn(tx, moved(runs, fires, passedOver), now)));
    }

    /** A shard that leaves its fire open changes nothing in its flow run, which is then not written again. */
    private static List<OpenRun> moved(Map<Long, OpenRun> runs, List<EndedFire> fires, List<EndedRun> passedOver) {
        Set<Long> ids = new HashSet<>();
        fires.forEach(each -> OpenStep.of(each.fire(), runs)
                .ifPresent(step -> ids.add(step.run().stored.id())));
        passedOver.forEach(each -> ids.add(FlowRun.idOf(each.run().fire())));
        return runs.values().stream()
                .filter(run -> ids.contains(run.stored.id()) || run.is(FlowRun.State.STOPPING))
                .toList();
    }

    /** Ends those waits of these flow runs that are over, and gives their number. */
    Future<Integer> endWaits(Tx tx, List<Long> ids) {
        return store.open(tx, ids)
                .compose(runs -> tx.now()
                        .compose(now -> FlowWaitStore.over(tx, runs.keySet(), now)
                                .compose(over -> {
                                    over.forEach(each -> StepWaits.end(
                                            Objects.requireNonNull(
                                                    runs.get(each.watch().key().flowRunId())),
                                            each));
                                    return over.isEmpty()
                                            ? Future.succeededFuture(0)
                                            : carryOn(tx, runs.values(), now).map(over.size());
                                })));
    }

    /** For fires that the engine ended before their turn. Their flow runs stay readable, with the reason. */
    private Future<?> passOver(Tx tx, List<EndedRun> ended, Map<Long, OpenRun> runs, Instant now) {
        if (ended.isEmpty()) {
            return Future.succeededFuture();
        }
        List<Fire> unknown = ended.stream()
                .map(each -> each.run().fire())
                .filter(fire -> FlowRunStarts.isFirst(fire) && !runs.containsKey(fire.id()))
                .toList();
        return drafts.of(tx, unknown).map(fresh -> {
            fresh.forEach(run -> runs.put(run.id(), new OpenRun(run)));
            for (EndedRun each : ended) {
                OpenRun run = runs.get(FlowRun.idOf(each.run().fire()));
                if (run != null && isFor(run, each.run().fire())) {
                    FlowRun.State state =
                            each.state() == RunState.SKIPPED ? FlowRun.State.SKIPPED : FlowRun.State.CANCELLED;
                    Phrase reason = each.outcome().phrase();
                    Stretch stretch = each.outcome().stretch();
                    if (stretch != null && stretch.count() > 1) {
                        reason = Phrase.of(
                                "flow.stretch",
                                reason,
                                stretch.count(),
                                run.stored.version().shown(stretch.first()),
                                run.stored.version().shown(stretch.last()));
                    }
                    run.standing = run.standing.ended(state, reason, now);
                    run.board.cancel();
                }
            }
            return fresh;
        });
    }

    /** A stopping run's steps are asked again, because a retry or a new step may have slipped past the first request. */
    private Future<Void> carryOn(Tx tx, Collection<OpenRun> runs, Instant now) {
        Future<Void> asked = Future.succeededFuture();
        for (OpenRun run : runs) {
            if (run.is(FlowRun.State.STOPPING)) {
                asked = asked.compose(before -> FlowStepStore.stopRuns(tx, run.stored.id(), run.standing.message()));
            }
        }
        return asked.compose(done -> progress.carryOn(tx, runs, now));
    }

    private static boolean isFor(OpenRun run, Fire fire) {
        return Objects.equals(run.standing.fireId(), fire.id());
    }

    private static Phrase stopReason(LiveRun run) {
        return Objects.requireNonNullElse(run.stop(), Phrase.of("flow.cancelled"));
    }
}
