package io.carillon.resource;

import io.carillon.core.job.JobName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored resource, and how many runs hold it and are in line for it. */
public record ResourceView(Resource resource, int version, Instant updatedAt, long held, long waiting) {
    /** A run that holds it or is in line. Of a group that the reader may not see, only the priority and the times are given. */
    public record Claimant(
            @Nullable Long runId,
            @Nullable Long fireId,
            @Nullable Long jobId,
            @Nullable String group,
            @Nullable String jobName,
            int priority,
            Instant dueAt,
            @Nullable Instant startedAt) {}

    /** With the first of its holders, of its waiters in the order of their turns, and of the jobs that name it. */
    public record Detail(
            ResourceView view,
            List<Claimant> holders,
            List<Claimant> waiters,
            List<JobName> usedBy,
            boolean mayEditUsers) {}
}
