package io.carillon.alert;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.core.job.Job;
import io.carillon.core.job.Misfire;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.flow.run.FlowListener;
import io.carillon.flow.run.FlowRun;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens and resolves alerts in the transaction that stores the results behind them. */
public final class AlertRaiser implements FireListener, FlowListener {
    private final AwaitedJobs awaited;

    AlertRaiser(AwaitedJobs awaited) {
        this.awaited = awaited;
    }

    @Override
    public Future<?> ended(Tx tx, List<EndedRun> runs, List<EndedFire> fires) {
        for (EndedFire fire : fires) {
            // The state of a fire of one shard is read without the allocations of EndedFire.state.
            RunState state = fire.shards().size() == 1 ? fire.lastRun().state() : fire.state();
            if (state.isFailure()
                    || isMisfire(fire)
                    || awaited.contains(fire.job().id())) {
                return record(tx, fires);
            }
        }
        return Future.succeededFuture();
    }

    @Override
    public Future<?> held(Tx tx, List<Held> runs) {
        return raise(
                tx,
                runs.stream()
                        .map(held -> inFlow(
                                Event.FAILURE,
                                held.flow(),
                                held.run(),
                                Phrase.of(
                                        "alert.holdsLaterRuns",
                                        held.run().standing().message()))));
    }

    @Override
    public Future<?> awaitApproval(Tx tx, List<Approval> steps) {
        return raise(
                tx,
                steps.stream()
                        .map(waiting -> inFlow(
                                Event.APPROVAL,
                                waiting.flow(),
                                waiting.run(),
                                Phrase.of("alert.stepAwaitsApproval", Words.quote(waiting.step())))));
    }

    private Future<Void> raise(Tx tx, Stream<Trouble> troubles) {
        Collection<Trouble> merged = troubles.collect(Collectors.toMap(
                        trouble -> Map.entry(trouble.jobId(), trouble.kind()), trouble -> trouble, Trouble::followedBy))
                .values();
        awaited.add(merged.stream().map(Trouble::jobId).toList());
        return TroubleStore.raise(tx, merged);
    }

    private static Trouble inFlow(Event kind, Job flow, FlowRun run, Phrase reason) {
        return Trouble.of(
                        kind,
                        flow.groupId(),
                        flow.id(),
                        Phrase.of("alert.onBusinessDate", run.occasion().businessDate(), reason))
                .inFlowRun(run.id());
    }

    private Future<Void> record(Tx tx, List<EndedFire> fires) {
        List<Trouble> troubles = new ArrayList<>();
        Set<Long> failed = new HashSet<>();
        Set<Long> succeeded = new HashSet<>();
        Set<Long> recovered = new HashSet<>();
        for (EndedFire fire : fires) {
            long jobId = fire.job().id();
            if (fire.job().status() == Job.Status.DELETED) {
                continue;
            }
            if (isMisfire(fire)) {
                troubles.add(misfire(fire));
            }
            RunState state = fire.state();
            if (state.isFailure()) {
                troubles.add(failure(fire));
                failed.add(jobId);
                recovered.remove(jobId);
            } else if (state == RunState.SUCCEEDED && (awaited.contains(jobId) || failed.contains(jobId))) {
                succeeded.add(jobId);
                recovered.add(jobId);
            }
        }
        // Watches before alerts, as the monitor locks them.
        return AlertWatchStore.succeeded(tx, succeeded)
                .compose(done -> raise(tx, troubles.stream()))
                .compose(done -> AlertStore.recover(tx, recovered));
    }

    /** Passed over by the misfire policy, or run late by it. */
    private static boolean isMisfire(EndedFire fire) {
        return fire.fire().trigger() == Trigger.MISFIRE || isPassedOver(fire.lastRun());
    }

    private static boolean isPassedOver(EndedRun run) {
        return run.state() == RunState.SKIPPED && run.outcome().hasCode(Misfire.MISSED);
    }

    private static Trouble misfire(EndedFire fire) {
        EndedRun run = fire.lastRun();
        Stretch stretch = run.outcome().stretch();
        Timetable timetable = fire.job().timetable();
        Instant due = fire.fire().scheduledAt();
        Phrase reason = isPassedOver(run)
                ? run.outcome().phrase()
                : Phrase.of("alert.madeLate", timetable == null ? due : timetable.shown(due));
        return Trouble.of(Event.MISFIRE, fire.job().groupId(), fire.job().id(), reason)
                .in(run.run().id(), run.state())
                .times(stretch == null ? 1 : stretch.count());
    }

    private static Trouble failure(EndedFire fire) {
        Attempt worst = Attempt.decisive(fire.shards());
        Phrase tried =
                worst.number() > 1 ? Phrase.of("alert.afterAttempts", worst.number(), worst.phrase()) : worst.phrase();
        Phrase reason = fire.shards().size() > 1 ? Phrase.of("alert.inShard", worst.shardIndex(), tried) : tried;
        return Trouble.of(Event.FAILURE, fire.job().groupId(), fire.job().id(), reason)
                .in(worst.runId(), worst.state())
                .inFlowRun(
                        fire.job().spec().isFlow()
                                ? Objects.requireNonNullElse(
                                        fire.fire().detail().flowRunId(),
                                        fire.fire().id())
                                : null);
    }
}
