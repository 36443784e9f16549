package io.carillon.flow.definition;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobName;
import io.carillon.input.Words;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stored definition of a flow. It never changes.
 *
 * @param number the flow's version when this was saved
 * @param jobIds the job or flow that each step names, or {@link #NO_JOB}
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

    /** The jobs and flows that its steps name. */
    public Set<Long> usedJobs() {
        return jobIds.stream().filter(jobId -> jobId != NO_JOB).collect(Collectors.toSet());
    }

    /** The flows that its steps run. */
    List<Long> subFlows() {
        return IntStream.range(0, jobIds.size())
                .filter(position -> graph().step(position).flow() != null)
                .mapToObj(jobIds::get)
                .toList();
    }

    /** An instant as the clocks of the flow's zone show it, to the second. */
    public String shown(Instant instant) {
        return Words.time(instant, zone);
    }

    public FlowVersion storedAs(long newId) {
        return new FlowVersion(newId, flowId, number, definition, jobIds, zone, calendar);
    }

    /** The definition with its steps' jobs as they are now named from within the group. */
    public FlowDefinition named(Map<Long, JobName> names, int groupId) {
        List<@Nullable String> references = new ArrayList<>();
        for (FlowStep step : graph().steps()) {
            JobName name = names.get(jobIds.get(references.size()));
            references.add(name == null ? step.reference() : name.seenFrom(groupId));
        }
        return definition.withJobs(references);
    }

    /** Whether the two differ in no more than how their jobs were named. */
    public boolean runsLike(FlowVersion other) {
        return jobIds.equals(other.jobIds)
                && zone.equals(other.zone)
                && Objects.equals(calendar, other.calendar)
                && definition
                        .withJobs(other.graph().steps().stream()
                                .map(FlowStep::reference)
                                .toList())
                        .equals(other.definition);
    }

    /** Fails with {@link InvalidInput} if the offset cannot be counted. */
    public LocalDate businessDate(LocalDate day, Map<String, WorkCalendar> calendars) {
        return definition.businessDate().from(day, calendar == null ? null : calendars.get(calendar));
    }

    /** The day that a fire of the flow is for. Jitter may have carried an instant of its schedule past midnight. */
    public LocalDate dayOf(Job flow, Fire fire) {
        Timetable timetable = flow.timetable();
        Instant at = fire.scheduledAt();
        boolean scheduled = fire.trigger().isScheduled()
                || (timetable != null
                        && fire.trigger() == Trigger.RERUN
                        && at.equals(timetable.next(at.minusMillis(1))));
        Duration jitter = timetable != null && scheduled ? timetable.jitterOffset() : Duration.ZERO;
        return LocalDate.ofInstant(fire.scheduledAt().minus(jitter), zone);
    }
}
