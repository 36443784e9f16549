package io.carillon.engine.preread;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.Misfire;
import io.carillon.core.job.ScheduleStore;
import io.carillon.input.Phrase;
import io.carillon.schedule.Missed;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one pass of the pre-read writes. An instant inside the window becomes a fire, which the ring releases at
 * its time, or at once if that is past; one that an outage passed goes by the job's misfire policy first.
 */
final class FirePlan {
    private static final int RUNS_PER_PASS = 5000;

    /** Keeps one job's backlog from taking a whole pass. */
    private static final int INSTANTS_PER_JOB = 16;

    /**
     * A job that is read anyway is written on to the next multiple of this, so a frequent job's schedule row is rewritten
     * once for several instants. Jobs are staggered by id, which keeps the passes even.
     */
    private static final long STRIDE_MS = 4000;

    private final Instant now;
    private final Instant until;
    private final Instant misfireBefore;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<PassedOver> passedOver = new ArrayList<>();
    private final List<ScheduleStore.Advance> advances = new ArrayList<>();
    private final List<Job> unreadable = new ArrayList<>();
    private int room;
    private boolean cutShort;

    FirePlan(Instant now, Instant until, Instant misfireBefore, int room) {
        this.now = now;
        this.until = until;
        this.misfireBefore = misfireBefore;
        this.room = Math.min(room, RUNS_PER_PASS);
    }

    /** {@code stillRunning}: a {@code delay} job whose last fire has not ended, which an edit can bring about. */
    void add(ScheduleStore.Due due, @Nullable Job job, boolean stillRunning) {
        if (room <= 0) {
            cutShort = true;
            return;
        }
        Timetable timetable = job == null ? null : job.activeTimetable();
        Instant next = null;
        if (job != null && job.problem() != null) {
            unreadable.add(job);
            passedOver.add(new PassedOver(
                    job,
                    Trigger.SCHEDULE,
                    new Stretch(due.nextAt(), due.nextAt(), 1),
                    Phrase.of("flow.firesNoMore", job.problem())));
        } else if (job != null && timetable != null) {
            next = stillRunning
                    ? timetable.nextStop(until)
                    : write(job, timetable, afterMisfires(job, timetable, due.nextAt()));
        }
        advances.add(new ScheduleStore.Advance(due.jobId(), next));
    }

    List<NewFire> fires() {
        return fires;
    }

    List<PassedOver> passedOver() {
        return passedOver;
    }

    List<ScheduleStore.Advance> advances() {
        return advances;
    }

    List<Job> unreadable() {
        return unreadable;
    }

    /** Whether a limit left instants inside the window unwritten. */
    boolean isCutShort() {
        return cutShort;
    }

    /** Gives the first instant that the misfire policy keeps. */
    private @Nullable Instant afterMisfires(Job job, Timetable timetable, Instant first) {
        if (!first.isBefore(misfireBefore)) {
            return first;
        }
        Misfire policy = job.spec().misfire();
        Missed missed = policy.split(timetable, first, misfireBefore, now);
        Stretch passed = missed.passed();
        if (passed == null) {
            return first;
        }
        passedOver.add(new PassedOver(job, Trigger.MISFIRE, passed, policy.reason()));
        room--;
        return missed.firstKept() != null ? missed.firstKept() : after(job, timetable, passed.last());
    }

    /** Gives the first instant that is left unwritten. */
    private @Nullable Instant write(Job job, Timetable timetable, @Nullable Instant first) {
        Instant through = until.plusMillis(Math.floorMod(-until.toEpochMilli() - job.id() * 251, STRIDE_MS));
        Instant at = first;
        for (int written = 0; at != null && !at.isAfter(written == 0 ? until : through); written++) {
            if (written == INSTANTS_PER_JOB) {
                cutShort |= !at.isAfter(until);
                break;
            }
            Stretch dayOff = timetable.dayOff(at);
            if (dayOff == null) {
                NewFire fire = NewFire.of(
                        job, at.isBefore(misfireBefore) ? Trigger.MISFIRE : Trigger.SCHEDULE, at, FireDetail.NONE);
                fires.add(fire);
                room -= fire.shards().size();
            } else {
                passedOver.add(PassedOver.dayOff(job, dayOff));
                room--;
            }
            at = after(job, timetable, dayOff == null ? at : dayOff.last());
        }
        return at;
    }

    private static @Nullable Instant after(Job job, Timetable timetable, Instant instant) {
        return job.spec().followsEnd() ? null : timetable.nextStop(instant);
    }
}
