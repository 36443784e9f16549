package io.carillon.flow.run;

import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.FlowHost;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** What the engine calls: begins and stops flow runs, and advances them as their steps end. */
public final class FlowRunner implements FlowHost, FireListener {
    public static final String UNREADABLE = "The flow's stored steps cannot be read; save it again";

    private final FireLedger ledger;
    private final FlowRunStore store;
    private final FlowRunDrafts drafts;
    private final FlowProgress progress;

    /** The caller adds it to the ledger's listeners. */
    public FlowRunner(JobStore jobs, FireLedger ledger, FlowVersionStore versions) {
        this.ledger = ledger;
        store = new FlowRunStore(versions);
        drafts = new FlowRunDrafts(jobs, versions);
        progress = new FlowProgress(jobs, ledger);
    }

    /** Call it before the engine starts. */
    public void addListener(FlowListener listener) {
        progress.addListener(listener);
    }

    public FlowControls controls() {
        return new FlowControls(ledger, store, progress);
    }

    @Override
    public Future<?> begin(Tx tx, List<LiveRun> live) {
        List<Fire> fires = live.stream().map(LiveRun::fire).toList();
        List<Fire> first =
                fires.stream().filter(fire -> fire.detail().flowRunId() == null).toList();
        List<Long> resumed = fires.stream()
                .map(fire -> fire.detail().flowRunId())
                .filter(Objects::nonNull)
                .toList();
        return tx.now()
                .compose(now -> open(tx, resumed)
                        .compose(runs -> drafts.of(tx, first).compose(fresh -> {
                            fresh.forEach(run -> runs.put(run.id(), new OpenRun(run)));
                            List<Outcome> refused = new ArrayList<>();
                            for (LiveRun each : live) {
                                OpenRun run = runs.get(flowRunId(each.fire()));
                                if (run == null) {
                                    refused.add(Outcome.of(each, RunState.FAILED, UNREADABLE));
                                } else if (run.standing.message().isEmpty()) {
                                    run.standing = run.standing.begun(now);
                                    run.board.checkAll();
                                } else {
                                    run.board.cancel();
                                    refused.add(
                                            FlowProgress.end(run, FlowRun.State.FAILED, run.standing.message(), now));
                                }
                            }
                            // A step's record refers to its flow run, so that is stored first.
                            return FlowRunStore.put(tx, fresh)
                                    .compose(stored -> progress.carryOn(tx, runs.values(), now))
                                    .compose(begun -> ledger.end(tx, refused));
                        })));
    }

    /** Steps are asked before the lock is taken, since a transaction that stores their results takes them in that order. */
    @Override
    public Future<?> stop(Tx tx, List<LiveRun> live) {
        Future<Void> asked = Future.succeededFuture();
        for (LiveRun each : live) {
            asked = asked.compose(before -> FlowStepStore.stopRuns(tx, flowRunId(each.fire()), stopReason(each)));
        }
        return asked.compose(done -> tx.now())
                .compose(now -> open(
                                tx,
                                live.stream()
                                        .map(each -> flowRunId(each.fire()))
                                        .toList())
                        .compose(runs -> {
                            List<Outcome> over = new ArrayList<>();
                            for (LiveRun each : live) {
                                OpenRun run = runs.get(flowRunId(each.fire()));
                                if (run == null) {
                                    over.add(Outcome.of(each, RunState.KILLED, stopReason(each)));
                                } else if (isFor(run, each.fire()) && run.standing.isHolding()) {
                                    String reason =
                                            run.standing.message() + ", and the run was given up. " + stopReason(each);
                                    FlowProgress.end(run, FlowRun.State.FAILED, reason, now);
                                    over.add(Outcome.of(each, RunState.KILLED, reason));
                                } else if (isFor(run, each.fire())) {
                                    run.standing = run.standing.as(FlowRun.State.STOPPING, stopReason(each));
                                    run.board.cancel();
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
            if (isStep(fire)) {
                ids.add(flowRunId(fire));
            } else if (each.job().spec().isFlow()
                    && (each.state() == RunState.SKIPPED || each.state() == RunState.CANCELLED)) {
                ids.add(flowRunId(fire));
                passedOver.add(each);
            }
        }
        if (ids.isEmpty()) {
            return Future.succeededFuture();
        }
        Instant now = ended.get(0).storedAt();
        return open(tx, ids)
                .compose(runs -> passOver(tx, passedOver, runs, now)
                        .compose(recorded -> StepResults.apply(
                                tx,
                                fires.stream()
                                        .filter(fire -> isStep(fire.fire()))
                                        .toList(),
                                runs))
                        .compose(applied -> carryOn(tx, runs.values(), now)));
    }

    /** For fires that the engine ended before their turn. Their flow runs stay readable, with the reason. */
    private Future<?> passOver(Tx tx, List<EndedRun> ended, Map<Long, OpenRun> runs, Instant now) {
        List<Fire> unknown = ended.stream()
                .map(each -> each.run().fire())
                .filter(fire -> fire.detail().flowRunId() == null && !runs.containsKey(fire.id()))
                .toList();
        return drafts.of(tx, unknown).map(fresh -> {
            fresh.forEach(run -> runs.put(run.id(), new OpenRun(run)));
            for (EndedRun each : ended) {
                OpenRun run = runs.get(flowRunId(each.run().fire()));
                if (run != null && isFor(run, each.run().fire())) {
                    FlowRun.State state =
                            each.state() == RunState.SKIPPED ? FlowRun.State.SKIPPED : FlowRun.State.CANCELLED;
                    run.standing = run.standing.ended(state, each.outcome().message(), now);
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

    private Future<Map<Long, OpenRun>> open(Tx tx, Collection<Long> ids) {
        return store.lock(tx, ids).map(runs -> {
            Map<Long, OpenRun> open = new TreeMap<>();
            runs.forEach(run -> open.put(run.id(), new OpenRun(run)));
            return open;
        });
    }

    private static boolean isStep(Fire fire) {
        return fire.trigger() == Trigger.FLOW && fire.detail().flowRunId() != null;
    }

    private static boolean isFor(OpenRun run, Fire fire) {
        return Objects.equals(run.standing.fireId(), fire.id());
    }

    private static long flowRunId(Fire fire) {
        return Objects.requireNonNullElse(fire.detail().flowRunId(), fire.id());
    }

    private static String stopReason(LiveRun run) {
        return Objects.requireNonNullElse(run.stopReason(), "The flow run was cancelled");
    }
}
