package io.carillon.model;

import io.carillon.schedule.Timetable;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stored definition of a flow. It never changes.
 *
 * @param number the flow's version when this was saved
 * @param jobIds each step's job, or {@link #NO_JOB}
 * @param zone the zone of the business date
 * @param calendar the calendar of the business date, while this is the flow's definition
 */
public record FlowVersion(
        long id,
        long flowId,
        int number,
        FlowDefinition definition,
        List<Long> jobIds,
        ZoneId zone,
        @Nullable String calendar) {
    public static final long NO_JOB = 0;

    public FlowGraph graph() {
        return definition.graph();
    }

    /** The jobs that its steps run. */
    public Set<Long> usedJobs() {
        return jobIds.stream().filter(jobId -> jobId != NO_JOB).collect(Collectors.toSet());
    }

    /** The day that a fire of the flow is for. Jitter may have carried a scheduled one past midnight. */
    public LocalDate dayOf(Job flow, Fire fire) {
        Timetable timetable = flow.timetable();
        Duration jitter = timetable != null && fire.trigger().isScheduled() ? timetable.jitterOffset() : Duration.ZERO;
        return LocalDate.ofInstant(fire.scheduledAt().minus(jitter), zone);
    }
}
