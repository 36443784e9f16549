package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** How runs enter the owner's memory, come due, and leave it. */
final class Lifecycle {
    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final Edits edits;
    private final ExecutorsByGroup fleets;
    private final InstantSource clock;
    private Lease lease = Lease.none();
    private HeldSlices tenure = HeldSlices.NONE;

    /** Slices given up here that the lease may still list. They are never adopted again under the same epoch. */
    private HeldSlices dropped = HeldSlices.NONE;

    Lifecycle(RunTable table, Agenda agenda, Lanes lanes, ExecutorsByGroup fleets, InstantSource clock) {
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        edits = new Edits(agenda, lanes);
        this.fleets = fleets;
        this.clock = clock;
    }

    Lease lease() {
        return lease;
    }

    /** The slices whose runs are in memory. */
    HeldSlices tenure() {
        return tenure;
    }

    void renewed(Lease renewed) {
        lease = renewed;
        drop(tenure.minus(renewed.tenure()));
        dropped = dropped.and(renewed.tenure());
    }

    void drop(HeldSlices slices) {
        dropped = dropped.plus(slices.and(lease.tenure()));
        HeldSlices held = slices.and(tenure);
        if (!held.isEmpty()) {
            table.drop(held);
            tenure = tenure.minus(held);
        }
    }

    /** Adopts slices and applies edits. Gives the runs withdrawn, or nothing if the slices are no longer all held. */
    Optional<List<Long>> brief(Briefing briefing) {
        LoadedRuns adopted = briefing.adopted();
        if (!briefing.locked().minus(lease.tenure().minus(dropped)).isEmpty()) {
            return Optional.empty();
        }
        tenure = tenure.plus(adopted.tenure());
        for (LiveRun run : adopted.runs()) {
            Job job = adopted.jobs().get(run.jobId());
            if (job != null) {
                adopt(
                        run,
                        job,
                        Objects.requireNonNull(tenure.grantOf(run.jobId())).sentUntil());
            }
        }
        List<Long> withdrawn = new ArrayList<>();
        for (JobChangeStore.Change change : briefing.changes()) {
            JobRuns owner = table.ofJob(change.jobId());
            if (owner != null) {
                for (Tracked tracked :
                        change.retimedAt() == null ? List.<Tracked>of() : Edits.toWithdraw(owner, change.retimedAt())) {
                    withdrawn.add(tracked.run.id());
                    forget(tracked);
                }
                edits.update(owner, Objects.requireNonNull(adopted.jobs().get(change.jobId())));
            }
        }
        return Optional.of(withdrawn);
    }

    /** Takes in committed rows: new runs, or news of a stop for known ones. */
    void stored(LoadedRuns stored) {
        HeldSlices held = stored.tenure().and(tenure);
        for (LiveRun run : stored.runs()) {
            if (held.covers(run.jobId())) {
                Tracked tracked = table.get(run.id());
                if (tracked == null) {
                    tracked = track(run, stored.jobOf(run));
                    tracked.targetedAt = stored.routedAt();
                    arm(tracked);
                }
                edits.stopIfAsked(tracked, run);
            }
        }
    }

    void release(long runId) {
        Tracked tracked = table.get(runId);
        if (tracked != null && tracked.phase == Phase.AHEAD) {
            comeDue(tracked);
        }
    }

    /** For a run that was out, and is now certain never to have started. */
    void notStarted(Tracked tracked) {
        tracked.routeSpent = true;
        tracked.stopDelivered = false;
        if (tracked.unwanted) {
            agenda.end(tracked, RunState.CANCELLED, "The job was paused before this was due");
        } else if (tracked.inherited && tracked.run.attempt() == 1) {
            // It held its lane only in case it was running.
            table.move(tracked, Phase.AHEAD);
            lanes.stepBack(tracked);
            comeDue(tracked);
        } else {
            agenda.place(tracked);
        }
    }

    void ended(long runId) {
        Tracked tracked = table.get(runId);
        if (tracked != null) {
            forget(tracked);
        }
    }

    /** A broadcast's first shard has been given its others. */
    void spread(Tracked first, List<LiveRun> others, List<Executor> executors) {
        List<Tracked> shards = new ArrayList<>(List.of(first));
        for (LiveRun run : others) {
            Tracked shard = track(run, first.job());
            shard.delayed = first.delayed;
            lanes.seize(shard);
            shards.add(shard);
        }
        for (Tracked shard : shards) {
            shard.target = executors.get(shard.run.shard().index()).id();
            shard.keepsTarget = true;
            shard.stopReason = first.stopReason;
            if (shard.phase != Phase.ENDING) {
                agenda.place(shard);
            }
        }
    }

    /** Brings a fire into line with its rows, as read in a transaction that began at that {@link System#nanoTime}. */
    void reconcile(Fire fire, List<LiveRun> rows, long readAt) {
        JobRuns owner = table.ofJob(fire.jobId());
        if (owner == null) {
            return;
        }
        Set<Long> live = new HashSet<>();
        for (LiveRun row : rows) {
            live.add(row.id());
            Tracked tracked = table.get(row.id());
            // A retry is known only from here. Taking it in first lets its fire keep the turn.
            if (tracked == null && row.attempt() > 1 && row.route() == 0) {
                tracked = track(row, owner.job);
                lanes.seize(tracked);
                arm(tracked);
            }
            if (tracked != null) {
                noteHandBack(tracked, row);
                edits.stopIfAsked(tracked, row);
            }
        }
        table.ofFire(fire).stream()
                .filter(tracked -> !live.contains(tracked.run.id()) && tracked.trackedAt - readAt < 0)
                .toList()
                .forEach(this::forget);
    }

    private void adopt(LiveRun run, Job job, Instant sentUntil) {
        Tracked tracked = track(run, job);
        boolean started = run.state() == RunState.RUNNING || run.state() == RunState.STOPPING;
        tracked.inherited = started || !run.dueAt().isAfter(sentUntil);
        if (started || (tracked.inherited && run.executor() != null)) {
            table.move(tracked, started ? Phase.SENT : Phase.UNKNOWN);
            Optional.ofNullable(fleets.of(tracked).station(run.executor()))
                    .ifPresent(station -> station.occupy(tracked));
            lanes.seize(tracked);
            agenda.supervise(tracked);
        } else {
            if (run.attempt() > 1) {
                lanes.seize(tracked);
            }
            arm(tracked);
        }
        edits.stopIfAsked(tracked, run);
    }

    private Tracked track(LiveRun run, Job job) {
        JobRuns owner = table.ofJob(job.id());
        if (owner != null) {
            edits.update(owner, job);
        }
        Tracked tracked = table.add(run, job);
        tracked.target = run.executor();
        tracked.targetedAt = tracked.trackedAt;
        return tracked;
    }

    private void arm(Tracked tracked) {
        agenda.arm(new Alarm(tracked.run.id(), tracked.dueAt));
    }

    /** Under a hold the run stays where it is; the release of the hold reloads it. */
    private void comeDue(Tracked tracked) {
        if (lease.held()) {
            return;
        }
        if (isMisfire(tracked)) {
            agenda.end(tracked, RunState.SKIPPED, tracked.job().spec().misfire().reason());
        } else {
            lanes.arrive(tracked);
        }
    }

    /** A run written ahead before an outage goes by the misfire policy too, unless it was queued or its fire has begun. */
    private boolean isMisfire(Tracked tracked) {
        LiveRun run = tracked.run;
        Timetable timetable = tracked.job().timetable();
        Instant at = run.fire().scheduledAt();
        if (!at.isBefore(lease.misfireBefore())
                || timetable == null
                || run.fire().trigger() != Trigger.SCHEDULE) {
            return false;
        }
        boolean untouched = tracked.isUntouched() && run.state() == RunState.SCHEDULED;
        return untouched
                && tracked.job()
                                .spec()
                                .misfire()
                                .split(timetable, at, lease.misfireBefore(), clock.instant())
                                .passed()
                        != null;
    }

    /** Only an executor that hands a run back changes a route behind the owner's back. */
    private void noteHandBack(Tracked tracked, LiveRun row) {
        if (row.route() > tracked.run.route()) {
            tracked.run = row;
            tracked.shownReason = null;
            if (tracked.phase.isOut() || tracked.phase == Phase.SENDING) {
                notStarted(tracked);
            }
        }
    }

    private void forget(Tracked tracked) {
        lanes.leave(tracked);
        table.move(tracked, Phase.GONE);
    }
}
