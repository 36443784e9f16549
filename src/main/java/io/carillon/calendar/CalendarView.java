package io.carillon.calendar;

import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.NamedCalendar;
import java.time.Instant;
import java.util.List;

/** A calendar, with those of its users that the reader may see, and whether the reader may edit all of them. */
public record CalendarView(
        NamedCalendar calendar, int version, Instant updatedAt, List<User> usedBy, boolean mayEditUsers) {
    /** A job or flow that follows a calendar: by its schedule, or if not {@code scheduled}, only for its business date. */
    public record User(JobKind kind, JobName name, boolean scheduled) {}
}
