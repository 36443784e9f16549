package io.carillon.model.view;

import io.carillon.model.JobKind;
import io.carillon.model.JobName;
import io.carillon.model.NamedCalendar;
import java.time.Instant;
import java.util.List;

/** A calendar, with those of its users that the reader may see. */
public record CalendarView(NamedCalendar calendar, Instant updatedAt, List<User> usedBy) {
    /** A job or flow that follows a calendar: by its schedule, or if not {@code scheduled}, only for its business date. */
    public record User(JobKind kind, JobName name, boolean scheduled) {}
}
