package io.carillon.xxljob.importer;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.Misfire;
import io.carillon.input.Phrase;
import io.carillon.schedule.Missed;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import io.carillon.xxljob.Imported;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The instants that came due between the old scheduler's stop and the cut-over. They are stored as a backfill: left to
 * the pre-read, those from before the node's start would be misfires, which most imported jobs skip.
 */
final class SwitchFires {
    private static final int MOST_PER_JOB = 1000;
    private static final int MOST_IN_ALL = 100_000;
    private static final FireDetail DETAIL = FireDetail.manual(null, null, Imported.BY);

    private final Instant now;
    private final Instant horizon;
    private final int mostPerJob;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<PassedOver> passedOver = new ArrayList<>();

    /** Instants older than {@code catchUp} go by the job's misfire policy, so that a stale source replays no weeks. */
    SwitchFires(Instant now, Duration catchUp, long jobsBehind) {
        this.now = now;
        this.horizon = now.minus(catchUp);
        this.mostPerJob = (int) Math.max(1, Math.min(MOST_PER_JOB, MOST_IN_ALL / Math.max(1, jobsBehind)));
    }

    /** Adds the job's instants in {@code [from, now]}. */
    void add(Job job, Instant from) {
        Timetable timetable = job.timetable();
        if (timetable == null || job.spec().followsEnd() || from.isAfter(now)) {
            return;
        }
        Instant before = now.plusMillis(1);
        long recent = timetable.count(from.isAfter(horizon) ? from : horizon, before);
        int least = job.spec().misfire().policy() == Misfire.Policy.SKIP ? 0 : 1;
        Missed missed = timetable.missed(from, before, (int) Math.max(least, Math.min(recent, mostPerJob)));
        Stretch passed = missed.passed();
        if (passed != null) {
            Phrase reason = recent > mostPerJob
                    ? Phrase.of("xxljob.tooManyToCatchUp", mostPerJob)
                    : Phrase.of("xxljob.tooOldToCatchUp");
            passedOver.add(new PassedOver(job, Trigger.MISFIRE, passed, reason));
        }
        for (Instant at = missed.firstKept(); at != null && at.isBefore(before); at = timetable.next(at)) {
            fires.add(NewFire.of(job, Trigger.BACKFILL, at, now, DETAIL));
        }
    }

    List<NewFire> fires() {
        return fires;
    }

    List<PassedOver> passedOver() {
        return passedOver;
    }
}
