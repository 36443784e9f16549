package io.carillon.core.job;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A calendar with the name by which schedules refer to it. */
public record NamedCalendar(String name, WorkCalendar days) {
    public static final int MAX_NAME = 200;
    public static final Shape SHAPE = new Shape("CalendarDefinition");
    private static final Field<String> NAME = SHAPE.required("name", FieldType.text(MAX_NAME, NamedCalendar::name), "");

    static {
        SHAPE.including(WorkCalendar.SHAPE);
    }

    public enum DayKind {
        WORKING,
        WEEKEND,
        HOLIDAY,
        MAKE_UP
    }

    public record Day(LocalDate date, boolean working, DayKind kind) {}

    /** The caller checks for unknown fields, since it has some of its own. */
    public static NamedCalendar read(Value calendar) {
        return new NamedCalendar(NAME.from(calendar), WorkCalendar.read(calendar));
    }

    /** A name is one segment of a URL's path. */
    public static String name(Value value) {
        String name = value.line(MAX_NAME);
        if (name.contains("/") || name.equals(".") || name.equals("..")) {
            throw value.invalid(Phrase.of("job.calendarName"));
        }
        return name;
    }

    /** A holiday shows as one even if it falls on a weekend. */
    public List<Day> year(int year) {
        Set<LocalDate> holidays = new HashSet<>(days.holidays());
        LocalDate first = LocalDate.of(year, 1, 1);
        return first.datesUntil(first.plusYears(1))
                .map(date -> days.isWorkingDay(date)
                        ? new Day(date, true, days.isInWorkingWeek(date) ? DayKind.WORKING : DayKind.MAKE_UP)
                        : new Day(date, false, holidays.contains(date) ? DayKind.HOLIDAY : DayKind.WEEKEND))
                .toList();
    }

    public Map<String, Object> toMap() {
        Map<String, Object> calendar = new LinkedHashMap<>();
        calendar.put("name", name);
        calendar.putAll(days.toMap());
        return calendar;
    }
}
