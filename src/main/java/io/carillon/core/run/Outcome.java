package io.carillon.core.run;

import io.carillon.schedule.Stretch;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, as an executor reports it or the scheduler decides it.
 *
 * @param groupId the outcome counts only if the run belongs to this group
 * @param endedAt null for "now, by the database's clock"
 * @param stretch the instants that a skipped record stands for, if more than its own
 */
public record Outcome(
        long runId,
        int groupId,
        RunState state,
        String message,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable String log,
        @Nullable Stretch stretch) {

    /** An ending that the scheduler decides. */
    public static Outcome of(LiveRun run, RunState state, String reason) {
        return new Outcome(run.id(), run.fire().groupId(), state, reason, null, null, null, null);
    }
}
