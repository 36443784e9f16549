package io.carillon.engine.dispatch;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Brings tracked runs into line with what people have changed: a job's settings, or a request to stop a run. */
final class Edits {
    static final String DELETED = "The job was deleted";

    private final Agenda agenda;
    private final Lanes lanes;

    Edits(Agenda agenda, Lanes lanes) {
        this.agenda = agenda;
        this.lanes = lanes;
    }

    /** The runs that were only written ahead for instants after an edit. Those in doubt are marked instead. */
    static List<Tracked> toWithdraw(JobRuns owner, Instant after) {
        List<Tracked> withdrawn = new ArrayList<>();
        for (Tracked tracked : owner.runs) {
            Fire fire = tracked.run.fire();
            if (fire.trigger() != Trigger.SCHEDULE || !fire.scheduledAt().isAfter(after) || !tracked.isUntouched()) {
                continue;
            }
            if (tracked.phase == Phase.AHEAD) {
                withdrawn.add(tracked);
            }
            tracked.unwanted = tracked.phase == Phase.UNKNOWN && owner.job.status() == Job.Status.PAUSED;
        }
        return withdrawn;
    }

    void update(JobRuns owner, Job job) {
        Job before = owner.job;
        if (job.version() <= before.version()) {
            return;
        }
        owner.job = job;
        if (!job.spec().overlap().equals(before.spec().overlap())) {
            lanes.regroup(owner);
        }
        owner.runs.forEach(tracked -> stopIfAsked(tracked, tracked.run));
    }

    /** Deleting a job cancels what it has not sent, and lets the rest finish. */
    void stopIfAsked(Tracked tracked, LiveRun row) {
        if (tracked.stopReason == null) {
            boolean orphan = tracked.phase.isUnsent() && tracked.job().status() == Job.Status.DELETED;
            tracked.stopReason = row.stopReason() == null && orphan ? DELETED : row.stopReason();
        }
        if (tracked.stopReason != null && tracked.phase.isUnsent()) {
            agenda.end(tracked, RunState.CANCELLED, tracked.stopReason);
        } else if (tracked.stopReason != null) {
            agenda.supervise(tracked);
        }
    }
}
