package io.carillon.flow.definition;

import io.carillon.core.job.NamedCalendar;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a flow run's business date follows from its scheduled instant.
 *
 * @param calendar null for that of the flow's schedule
 * @param zone null for that of the flow's schedule, or else the installation's
 */
public record BusinessDateRule(
        int days,
        int workingDays,
        @Nullable String calendar,
        @Nullable ZoneId zone) {
    public static final BusinessDateRule SAME_DAY = new BusinessDateRule(0, 0, null, null);
    private static final int MAX_OFFSET = 366;

    static BusinessDateRule read(Value rule) {
        rule.object("days", "workingDays", "calendar", "zone");
        BusinessDateRule read = new BusinessDateRule(
                rule.get("days").or(0, v -> v.integer(-MAX_OFFSET, MAX_OFFSET)),
                rule.get("workingDays").or(0, v -> v.integer(-MAX_OFFSET, MAX_OFFSET)),
                rule.get("calendar").orNull(v -> v.line(NamedCalendar.MAX_NAME)),
                rule.get("zone").orNull(Value::zone));
        if (read.days != 0 && read.workingDays != 0) {
            throw rule.invalid("give either days or workingDays, not both");
        }
        if (read.calendar != null && read.workingDays == 0) {
            throw rule.get("calendar").invalid("has no effect without an offset in workingDays");
        }
        return read;
    }

    Map<String, Object> toMap() {
        Map<String, Object> rule = new LinkedHashMap<>();
        if (days != 0) {
            rule.put("days", days);
        }
        if (workingDays != 0) {
            rule.put("workingDays", workingDays);
        }
        if (calendar != null) {
            rule.put("calendar", calendar);
        }
        if (zone != null) {
            rule.put("zone", zone.getId());
        }
        return rule;
    }

    /** Fails with {@link InvalidInput} if working days are to be counted and the calendar cannot. */
    public LocalDate from(LocalDate scheduled, @Nullable WorkCalendar workCalendar) {
        if (workingDays == 0) {
            return scheduled.plusDays(days);
        }
        if (workCalendar == null) {
            throw new InvalidInput("", "its calendar cannot be read");
        }
        return workCalendar.plusWorkingDays(scheduled, workingDays);
    }
}
