package io.carillon.core.job;

import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored job or flow.
 *
 * @param anchor where an {@code every} schedule's grid starts: when the schedule was saved
 * @param scriptVersion changes when the script does, and only then; executors cache by it
 * @param timetable null for a job without a schedule
 * @param problem why the stored settings cannot be read; {@code spec} is then a placeholder that is never run
 */
public record Job(
        long id,
        int groupId,
        String name,
        int version,
        Status status,
        JobSpec spec,
        List<Long> children,
        Instant anchor,
        long scriptVersion,
        @Nullable Timetable timetable,
        @Nullable String problem) {

    public enum Status {
        ENABLED,
        PAUSED,
        DELETED
    }

    /** The timetable, if the job is to fire by it. */
    public @Nullable Timetable activeTimetable() {
        return status == Status.ENABLED ? timetable : null;
    }
}
