package io.carillon.core.job;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change to a stored job.
 *
 * @param calendarChanged the calendar that the schedule names has new contents
 * @param resumeAt a paused job that this edit enables fires from this instant on, rather than from now
 */
public record JobEdit(
        Job before,
        JobDraft after,
        boolean calendarChanged,
        @Nullable Instant resumeAt) {
    public JobEdit(Job before, JobDraft after) {
        this(before, after, false, null);
    }

    public boolean changesSchedule() {
        return !Objects.equals(before.spec().schedule(), after.spec().schedule());
    }

    /** Whether the job's coming instants differ. */
    public boolean changesInstants() {
        return calendarChanged || changesSchedule() || before.status() != after.status() || before.problem() != null;
    }

    /** Whether runs that are already written ahead no longer fit. All other settings are read when a run is sent. */
    public boolean withdrawsRuns() {
        Routing was = before.spec().routing();
        Routing is = after.spec().routing();
        boolean changesRouting =
                was.route() != is.route() || was.shards() != is.shards() || before.groupId() != after.groupId();
        // The next instant of a delay could not be worked out again, so that one run stays as it was written.
        return changesInstants() || (changesRouting && !after.spec().followsEnd());
    }
}
