package io.carillon.engine.dispatch;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.port.Time;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings tracked runs into line with what people have changed: a job's settings, or a request to stop a run. */
final class Edits {

    private final Agenda agenda;
    private final Lanes lanes;
    private final Time time;

    Edits(Agenda agenda, Lanes lanes, Time time) {
        this.time = time;
        this.agenda = agenda;
        this.lanes = lanes;
    }

    /**
     * Gives the runs that were only written ahead for instants after an edit, to be deleted with no record. Once a fire is due
     * it goes whole or not at all, so one whose first shards have been released runs to its end.
     */
    List<TrackedRun> toWithdraw(JobRuns jobRuns, Instant after) {
        Map<Long, List<TrackedRun>> fires = new LinkedHashMap<>();
        for (TrackedRun tracked : jobRuns.runs) {
            Fire fire = tracked.run.fire();
            if (fire.trigger() == Trigger.SCHEDULE && fire.scheduledAt().isAfter(after)) {
                fires.computeIfAbsent(fire.id(), id -> new ArrayList<>()).add(tracked);
            }
        }
        List<TrackedRun> withdrawn = new ArrayList<>();
        for (List<TrackedRun> fire : fires.values()) {
            TrackedRun first = fire.get(0);
            boolean untouched =
                    fire.stream().allMatch(tracked -> tracked.phase() == Phase.AHEAD && tracked.isUntouched());
            if (untouched && fire.size() >= first.run.shard().total()) {
                withdrawn.addAll(fire);
            } else if (first.run.fire().scheduledAt().toEpochMilli() > time.millis()) {
                // Somebody has killed part of it in advance. Kept, the rest would run beside the fire that the new
                // schedule makes. The fire's instant decides: a retry is due later too, but its fire has begun.
                fire.stream().filter(tracked -> tracked.phase() == Phase.AHEAD).forEach(withdrawn::add);
                // Only after a step back of the clock is a run in doubt ahead of its instant here.
                fire.stream()
                        .filter(tracked -> tracked.phase() == Phase.IN_DOUBT)
                        .forEach(tracked -> tracked.set(Mark.UNWANTED, true));
            } else if (first.phase() == Phase.IN_DOUBT
                    && first.isUntouched()
                    && first.run.shard().total() == 1) {
                first.set(Mark.UNWANTED, jobRuns.job.status() == Job.Status.PAUSED);
            }
        }
        return withdrawn;
    }

    void update(JobRuns jobRuns, Job job) {
        Job before = jobRuns.job;
        if (job.version() <= before.version()) {
            return;
        }
        jobRuns.job = job;
        if (!job.spec().overlap().equals(before.spec().overlap())) {
            lanes.regroup(jobRuns);
        }
        if (!job.spec().sharing().equals(before.spec().sharing())) {
            jobRuns.runs.stream()
                    .filter(tracked -> tracked.phase() == Phase.CLAIMING)
                    .forEach(agenda::place);
        }
        jobRuns.runs.forEach(tracked -> stopIfAsked(tracked, tracked.run));
    }

    /** Why a run must no longer be sent, if that is so. A moved job's settings are not its old group's to run. */
    static @Nullable Phrase orphaned(TrackedRun tracked) {
        if (tracked.job().status() == Job.Status.DELETED) {
            return Phrase.of("dispatch.jobDeleted");
        }
        return tracked.groupId() == tracked.job().groupId() ? null : Phrase.of("dispatch.jobMoved");
    }

    /** A broadcast that was asked to stop while it was being spread stops in all its shards. */
    static void shareStop(TrackedRun first, TrackedRun shard) {
        shard.stopReason = first.stopReason;
    }

    /** Deleting or moving a job cancels what it has not sent, and lets the rest finish. */
    void stopIfAsked(TrackedRun tracked, LiveRun row) {
        if (tracked.stopReason == null) {
            tracked.stopReason = row.stop() == null && tracked.phase().isUnsent() ? orphaned(tracked) : row.stop();
        }
        if (tracked.stopReason != null && tracked.phase().isUnsent()) {
            agenda.end(tracked, RunState.CANCELLED, tracked.stopReason);
        } else if (tracked.stopReason != null) {
            agenda.supervise(tracked);
        }
    }
}
