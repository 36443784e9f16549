package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.Fire;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.dispatch.TrackedRun.Target;
import io.carillon.engine.port.Time;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How runs enter the owner's memory, come due, and leave it. */
final class Lifecycle {
    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final Windows windows;
    private final Edits edits;
    private final ExecutorsByGroup groups;
    private final Time time;

    /** Jobs whose live runs are adopted only in part, and when the earliest of the rest is due. */
    private final Map<Long, Instant> unreadFrom = new TreeMap<>();

    private Lease lease = Lease.none();
    private HeldSlices slices = HeldSlices.NONE;

    /** Slices given up here that the lease may still list. They are never adopted again under the same epoch. */
    private HeldSlices dropped = HeldSlices.NONE;

    /** When a run was last heard of by its stop, which can overtake word of its writing. By {@link Time#nanos}. */
    private @Nullable Long strayStopAt;

    Lifecycle(RunTable table, Agenda agenda, Lanes lanes, Windows windows, ExecutorsByGroup groups, Time time) {
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.windows = windows;
        edits = new Edits(agenda, lanes, time);
        this.groups = groups;
        this.time = time;
    }

    Lease lease() {
        return lease;
    }

    boolean isLeased() {
        return time.nanos() - lease.validUntil() < 0;
    }

    /** The slices whose runs are in memory. */
    HeldSlices slices() {
        return slices;
    }

    void renewed(Lease renewed) {
        lease = renewed;
        drop(slices.minus(renewed.tenure()));
        dropped = dropped.and(renewed.tenure());
    }

    void drop(HeldSlices lost) {
        dropped = dropped.plus(lost.and(lease.tenure()));
        HeldSlices held = lost.and(slices);
        if (!held.isEmpty()) {
            table.drop(held);
            unreadFrom.keySet().removeIf(held::covers);
            slices = slices.minus(held);
        }
    }

    /** Adopts slices and applies edits. Gives the runs withdrawn, or nothing if the slices are no longer all held. */
    Optional<List<Long>> brief(Briefing briefing) {
        LoadedRuns adopted = briefing.adopted();
        if (!briefing.locked().minus(lease.tenure().minus(dropped)).isEmpty()) {
            return Optional.empty();
        }
        slices = slices.plus(adopted.tenure());
        adoptAll(adopted, briefing.unreadFrom());
        List<Long> withdrawn = new ArrayList<>();
        for (JobChangeStore.Change change : briefing.changes()) {
            JobRuns jobRuns = table.ofJob(change.jobId());
            if (jobRuns != null) {
                for (TrackedRun tracked : change.retimedAt() == null
                        ? List.<TrackedRun>of()
                        : edits.toWithdraw(jobRuns, change.retimedAt())) {
                    withdrawn.add(tracked.run.id());
                    forget(tracked);
                }
                edits.update(jobRuns, Objects.requireNonNull(adopted.jobs().get(change.jobId())));
            }
        }
        return Optional.of(withdrawn);
    }

    Set<Long> partlyRead() {
        return unreadFrom.keySet();
    }

    /** Takes in more of these partly read jobs, and lets the runs go that were kept back behind the unread ones. */
    void adoptMore(List<Long> jobIds, Briefing more) {
        HeldSlices held = more.locked().and(slices);
        for (long jobId : jobIds) {
            JobRuns jobRuns = table.ofJob(jobId);
            if (held.covers(jobId) && unreadFrom.remove(jobId) != null && jobRuns != null) {
                jobRuns.runs.stream()
                        .filter(tracked -> tracked.phase() == Phase.AHEAD)
                        .forEach(this::arm);
            }
        }
        adoptAll(more.adopted(), more.unreadFrom());
    }

    /** Takes in committed rows: new runs, or news of a stop for known ones. */
    void stored(LoadedRuns stored) {
        HeldSlices held = stored.tenure().and(slices);
        // One of them may have ended already. Having to commit its route again finds that out before it is sent.
        boolean overtaken = strayStopAt != null && stored.routedAt() - strayStopAt <= 0;
        for (LiveRun run : stored.runs()) {
            if (held.covers(run.jobId())) {
                TrackedRun tracked = table.get(run.id());
                if (tracked == null && run.stop() != null) {
                    strayStopAt = time.nanos();
                }
                boolean isOld = run.stop() != null || (run.attempt() > 1 && run.route() > 0);
                if (tracked == null && isOld && unreadFrom.containsKey(run.jobId())) {
                    // An earlier owner may have sent it.
                    adopt(run, stored.jobOf(run));
                    continue;
                }
                if (tracked == null) {
                    tracked = track(run, stored.jobOf(run), stored.routedAt());
                    tracked.set(Mark.ROUTE_SPENT, overtaken);
                    arm(tracked);
                }
                edits.stopIfAsked(tracked, run);
            }
        }
    }

    void release(long runId) {
        TrackedRun tracked = table.get(runId);
        if (tracked != null && tracked.phase() == Phase.AHEAD) {
            comeDue(tracked);
        }
    }

    /** For a run that was out, and is now certain never to have started. */
    void notStarted(TrackedRun tracked) {
        tracked.set(Mark.ROUTE_SPENT, true);

        if (tracked.is(Mark.UNWANTED)) {
            agenda.end(tracked, RunState.CANCELLED, Phrase.of("dispatch.pausedBeforeDue"));
        } else if (tracked.stopReason == null
                && (tracked.lane == null || (tracked.is(Mark.INHERITED) && tracked.run.attempt() == 1))) {
            // It has no turn, or held one only in case it was running.
            table.move(tracked, Stage.Plain.AHEAD);
            lanes.stepBack(tracked);
            comeDue(tracked);
            if (tracked.phase() == Phase.AHEAD
                    && (tracked.claim != null || tracked.job().spec().needsPermits())) {
                agenda.giveBack(tracked);
            }
        } else {
            agenda.place(tracked);
        }
    }

    void ended(long runId) {
        TrackedRun tracked = table.get(runId);
        if (tracked != null) {
            forget(tracked);
        }
    }

    /** A broadcast's first shard has been given its others. */
    void spread(TrackedRun first, List<LiveRun> others, List<Executor> executors) {
        List<TrackedRun> shards = new ArrayList<>(List.of(first));
        for (LiveRun run : others) {
            if (table.get(run.id()) != null) {
                // Its stop came first.
                continue;
            }
            TrackedRun shard = track(run, first.job(), time.nanos());
            shard.set(Mark.DELAYED, first.is(Mark.DELAYED));
            lanes.seize(shard);
            shards.add(shard);
        }
        for (TrackedRun shard : shards) {
            shard.target = new Target(executors.get(shard.run.shard().index()).id(), time.nanos(), true);
            Edits.shareStop(first, shard);
            if (shard.phase() != Phase.ENDING) {
                agenda.place(shard);
            }
        }
    }

    /** Brings a fire into line with its rows, as read in a transaction that began at that {@link Time#nanos}. */
    void reconcile(Fire fire, List<LiveRun> rows, long readAt) {
        JobRuns jobRuns = table.ofJob(fire.jobId());
        if (jobRuns == null) {
            return;
        }
        Set<Long> live = new HashSet<>();
        for (LiveRun row : rows) {
            live.add(row.id());
            TrackedRun tracked = table.get(row.id());
            // A retry is known only from here. Taking it in first lets its fire keep the turn.
            if (tracked == null && row.attempt() > 1 && row.route() == 0) {
                tracked = track(row, jobRuns.job, time.nanos());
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

    private void adoptAll(LoadedRuns adopted, Map<Long, Instant> unread) {
        HeldSlices held = adopted.tenure().and(slices);
        unread.forEach((jobId, from) -> {
            if (held.covers(jobId)) {
                unreadFrom.put(jobId, from);
            }
        });
        for (LiveRun run : adopted.runs()) {
            Job job = adopted.jobs().get(run.jobId());
            if (job != null
                    && (held.covers(run.jobId()) || unreadFrom.containsKey(run.jobId()))
                    && table.get(run.id()) == null) {
                adopt(run, job);
            }
        }
    }

    private void adopt(LiveRun run, Job job) {
        Instant sentUntil = Objects.requireNonNull(slices.grantOf(run.jobId())).sentUntil();
        TrackedRun tracked = track(run, job, time.nanos());
        boolean started = run.state() == RunState.RUNNING || run.state() == RunState.STOPPING;
        tracked.set(Mark.INHERITED, started || !run.dueAt().isAfter(sentUntil));
        if (started || (tracked.is(Mark.INHERITED) && run.executor() != null)) {
            table.moveOut(
                    tracked,
                    started ? Phase.SENT : Phase.IN_DOUBT,
                    groups.of(tracked).queue(run.executor()));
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

    private TrackedRun track(LiveRun run, Job job, long routedAt) {
        JobRuns jobRuns = table.ofJob(job.id());
        if (jobRuns != null) {
            edits.update(jobRuns, job);
        }
        TrackedRun tracked = table.add(run, job);
        tracked.target = run.executor() == null ? null : new Target(run.executor(), routedAt, false);
        return tracked;
    }

    private void arm(TrackedRun tracked) {
        agenda.arm(new Alarm(tracked.run.id(), tracked.dueAt));
    }

    /** Under a hold the run stays where it is; the release of the hold reloads it. */
    private void comeDue(TrackedRun tracked) {
        if (lease.held()) {
            return;
        }
        if (tracked.is(Mark.INHERITED) && tracked.dueAt > time.millis()) {
            // It was recalled ahead of its instant.
            lanes.leave(tracked);
            arm(tracked);
        } else if (isBehindUnread(tracked)) {
            lanes.leave(tracked);
        } else if (Misfires.isPassedOver(tracked, lease.misfireBefore(), time)) {
            agenda.end(tracked, RunState.SKIPPED, tracked.job().spec().misfire().reason());
        } else if (windows.letsArrive(tracked)) {
            lanes.arrive(tracked);
        }
    }

    /** Such a run must not pass those that are still in the database. A retry has its fire's turn already. */
    private boolean isBehindUnread(TrackedRun tracked) {
        Instant from = unreadFrom.isEmpty() ? null : unreadFrom.get(tracked.run.jobId());
        return from != null && tracked.run.attempt() == 1 && tracked.run.dueAt().isAfter(from);
    }

    /** Only an executor that hands a run back changes a route behind the owner's back. */
    private void noteHandBack(TrackedRun tracked, LiveRun row) {
        if (row.route() > tracked.run.route()) {
            tracked.run = row;
            tracked.shownReason = null;
            if (tracked.phase().isOut() || tracked.phase().isLeaving()) {
                notStarted(tracked);
            } else {
                // A write that was to give its permits back has missed the row.
                agenda.waits(tracked);
            }
        }
    }

    private void forget(TrackedRun tracked) {
        lanes.leave(tracked);
        table.move(tracked, Stage.Plain.GONE);
    }
}
