package io.carillon.job;

import io.carillon.core.job.ExpiringCalendarStore;
import io.carillon.core.job.JobKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator should look at now.
 *
 * @param holding flow runs that have failed and hold back the later ones
 * @param approvals flow runs with a step that awaits approval
 * @param backfills failed days of backfills that have not been made good
 */
public record Attention(
        Jobs failing,
        Jobs late,
        Jobs waiting,
        Jobs flagged,
        Jobs holding,
        Jobs approvals,
        Jobs backfills,
        List<String> groupsWithoutExecutor,
        List<ExpiringCalendarStore.Expiring> calendarsRunningOut) {
    /** How many there are, how many of those are of flows, and the first few. */
    public record Jobs(long count, long flows, List<Item> items) {}

    /** The run or flow run, if it has one, is where it is put right. */
    public record Item(
            long jobId,
            JobKind jobKind,
            String jobName,
            String group,
            @Nullable Long runId,
            @Nullable Long flowRunId,
            @Nullable LocalDate businessDate,
            Instant since) {}
}
