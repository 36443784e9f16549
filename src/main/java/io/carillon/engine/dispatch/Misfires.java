package io.carillon.engine.dispatch;

import io.carillon.core.fire.Trigger;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.time.InstantSource;

/** Applies the misfire policy to runs that were written ahead before an outage. */
final class Misfires {
    private Misfires() {}

    /** Never so for a run that was queued, or whose fire has begun. */
    static boolean isPassedOver(TrackedRun tracked, Instant misfireBefore, InstantSource clock) {
        LiveRun run = tracked.run;
        Timetable timetable = tracked.job().timetable();
        Instant at = run.fire().scheduledAt();
        return at.isBefore(misfireBefore)
                && timetable != null
                && run.fire().trigger() == Trigger.SCHEDULE
                && tracked.isUntouched()
                && run.state() == RunState.SCHEDULED
                && tracked.job()
                                .spec()
                                .misfire()
                                .split(timetable, at, misfireBefore, clock.instant())
                                .passed()
                        != null;
    }
}
