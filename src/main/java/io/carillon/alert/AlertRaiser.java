package io.carillon.alert;

import io.carillon.model.AlertRules.Event;
import io.carillon.model.Attempt;
import io.carillon.model.EndedFire;
import io.carillon.model.EndedRun;
import io.carillon.model.Job;
import io.carillon.model.Misfire;
import io.carillon.model.RunState;
import io.carillon.model.Trigger;
import io.carillon.model.Trouble;
import io.carillon.schedule.Stretch;
import io.carillon.store.AlertStore;
import io.carillon.store.AlertWatchStore;
import io.carillon.store.FireListener;
import io.carillon.store.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens and resolves alerts in the transaction that stores the results behind them. */
public final class AlertRaiser implements FireListener {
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

    /** At most one trouble for each job and kind. */
    public Future<Void> raise(Tx tx, Collection<Trouble> troubles) {
        awaited.add(troubles.stream().map(Trouble::jobId).toList());
        return AlertStore.raise(tx, troubles);
    }

    private Future<Void> record(Tx tx, List<EndedFire> fires) {
        Map<Map.Entry<Long, Event>, Trouble> troubles = new HashMap<>();
        Set<Long> succeeded = new HashSet<>();
        Set<Long> recovered = new HashSet<>();
        for (EndedFire fire : fires) {
            long jobId = fire.job().id();
            if (fire.job().status() == Job.Status.DELETED) {
                continue;
            }
            if (isMisfire(fire)) {
                troubles.merge(Map.entry(jobId, Event.MISFIRE), misfire(fire), Trouble::followedBy);
            }
            RunState state = fire.state();
            if (state.isFailure()) {
                troubles.merge(Map.entry(jobId, Event.FAILURE), failure(fire), Trouble::followedBy);
                recovered.remove(jobId);
            } else if (state == RunState.SUCCEEDED
                    && (awaited.contains(jobId) || troubles.containsKey(Map.entry(jobId, Event.FAILURE)))) {
                succeeded.add(jobId);
                recovered.add(jobId);
            }
        }
        // Watches before alerts, as the monitor locks them.
        return AlertWatchStore.succeeded(tx, succeeded)
                .compose(done -> raise(tx, troubles.values()))
                .compose(done -> AlertStore.recover(tx, recovered));
    }

    /** Passed over by the misfire policy, or run late by it. */
    private static boolean isMisfire(EndedFire fire) {
        return fire.fire().trigger() == Trigger.MISFIRE || isPassedOver(fire.lastRun());
    }

    private static boolean isPassedOver(EndedRun run) {
        return run.state() == RunState.SKIPPED && run.outcome().message().startsWith(Misfire.REASON);
    }

    private static Trouble misfire(EndedFire fire) {
        EndedRun run = fire.lastRun();
        Stretch stretch = run.outcome().stretch();
        String reason = isPassedOver(run)
                ? run.outcome().message()
                : Misfire.REASON + "; the fire due at " + fire.fire().scheduledAt() + " was made late";
        return Trouble.of(Event.MISFIRE, fire.job().groupId(), fire.job().id(), reason)
                .in(run.run().id(), run.state())
                .times(stretch == null ? 1 : stretch.count());
    }

    private static Trouble failure(EndedFire fire) {
        Attempt worst = Attempt.decisive(fire.shards());
        String shard = fire.shards().size() > 1 ? "Shard " + worst.shardIndex() + ": " : "";
        String attempts = worst.number() > 1 ? "After " + worst.number() + " attempts: " : "";
        return Trouble.of(Event.FAILURE, fire.job().groupId(), fire.job().id(), shard + attempts + worst.message())
                .in(worst.runId(), worst.state());
    }
}
