package io.carillon.core.group;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group with its live executors and the number of its jobs and flows. */
public record GroupView(Group group, List<LiveExecutor> executors, long jobs) {
    /** {@code problem} is why the scheduler cannot reach it. */
    public record LiveExecutor(
            String address,
            Kind kind,
            Executor.Status status,
            List<String> handlers,
            List<String> scripts,
            @Nullable String problem,
            Instant joinedAt,
            Instant lastBeatAt) {}

    public enum Kind {
        CARILLON,
        XXL_JOB
    }
}
