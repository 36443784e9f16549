package io.carillon.job;

import io.carillon.core.fire.Pause;
import io.carillon.core.job.Job;
import io.carillon.core.run.RunState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job with its names and how it stands.
 *
 * @param children those that exist and that the reader may see
 * @param recentRuns newest first; as many as were asked for
 */
public record JobView(Job job, String group, List<String> children, Standing standing, List<RecentRun> recentRuns) {
    /** {@code finished}: the schedule has fired for the last time. {@code problem}: why the settings cannot be read. */
    public record Standing(
            @Nullable Instant nextFireAt,
            boolean finished,
            @Nullable String problem,
            @Nullable LastResult lastResult,
            @Nullable Pause pause,
            @Nullable String source,
            Instant createdAt,
            Instant updatedAt) {}

    /** The outcome of a fire, and the run whose state it is. */
    public record LastResult(long fireId, long runId, RunState state, Instant at) {}

    public record RecentRun(
            long id,
            long fireId,
            RunState state,
            Instant scheduledAt,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {}
}
