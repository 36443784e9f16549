package io.carillon.job;

import io.carillon.core.job.JobKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operator should look at now. */
public record Attention(Jobs failing, Jobs late, Jobs waiting, Jobs flagged, List<String> groupsWithoutExecutor) {
    /** How many jobs and flows, how many of those are flows, and the first few. */
    public record Jobs(long count, long flows, List<Item> items) {}

    public record Item(
            long jobId,
            JobKind jobKind,
            String jobName,
            String group,
            @Nullable Long runId,
            Instant since) {}
}
