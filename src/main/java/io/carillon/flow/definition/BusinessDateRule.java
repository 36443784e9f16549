package io.carillon.flow.definition;

import io.carillon.core.job.NamedCalendar;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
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

    /** What a step that waits for another flow has too. */
    static final Shape OFFSET = new Shape("DateOffset");

    private static final Field<Integer> DAYS =
            OFFSET.optional("days", FieldType.integer(-MAX_OFFSET, MAX_OFFSET), 0, "An offset of the date");
    private static final Field<Integer> WORKING_DAYS = OFFSET.optional(
            "workingDays", FieldType.integer(-MAX_OFFSET, MAX_OFFSET), 0, "An offset of the date, in place of days");
    private static final Shape SHAPE = new Shape("BusinessDateRule").including(OFFSET);
    private static final Field<String> CALENDAR = SHAPE.optional(
            "calendar", FieldType.line(NamedCalendar.MAX_NAME), "For workingDays; by default the schedule's");
    private static final Field<ZoneId> ZONE =
            SHAPE.optional("zone", FieldType.ZONE, "By default the schedule's, or else the installation's");
    static final FieldType<BusinessDateRule> TYPE =
            FieldType.object(SHAPE, BusinessDateRule::read, BusinessDateRule::toMap);

    /** Reads only the fields of {@link #OFFSET}. */
    static BusinessDateRule readOffset(Value rule) {
        BusinessDateRule offset = new BusinessDateRule(DAYS.from(rule), WORKING_DAYS.from(rule), null, null);
        if (offset.days != 0 && offset.workingDays != 0) {
            throw rule.invalid(Phrase.of("flow.oneOffset"));
        }
        return offset;
    }

    private static BusinessDateRule read(Value rule) {
        BusinessDateRule offset = readOffset(rule);
        String calendar = CALENDAR.orNull(rule);
        if (calendar != null && offset.workingDays == 0) {
            throw CALENDAR.in(rule).invalid(Phrase.of("flow.calendarWithoutOffset"));
        }
        return new BusinessDateRule(offset.days, offset.workingDays, calendar, ZONE.orNull(rule));
    }

    Map<String, Object> toMap() {
        Map<String, Object> rule = new LinkedHashMap<>();
        DAYS.putUnlessDefault(rule, days);
        WORKING_DAYS.putUnlessDefault(rule, workingDays);
        CALENDAR.put(rule, calendar);
        ZONE.put(rule, zone);
        return rule;
    }

    /** Fails with {@link InvalidInput} if working days are to be counted and the calendar cannot. */
    public LocalDate from(LocalDate scheduled, @Nullable WorkCalendar workCalendar) {
        if (workingDays == 0) {
            return scheduled.plusDays(days);
        }
        if (workCalendar == null) {
            throw new InvalidInput("", Phrase.of("flow.calendarUnreadable"));
        }
        return workCalendar.plusWorkingDays(scheduled, workingDays);
    }
}
