package io.carillon.schedule.calendar;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.line;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.Days;
import io.carillon.schedule.Instants;
import io.carillon.schedule.Timing;
import io.carillon.schedule.cron.Cron;
import io.carillon.schedule.cron.CronDays;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a schedule uses a calendar.
 *
 * @param workingDay the working day of the month, counted from its end if negative; 0 if {@code onDayOff} applies
 */
public record CalendarRule(String name, OnDayOff onDayOff, int workingDay) {
    private static final int NAME_LENGTH = 200;
    private static final int LONGEST_MOVE_DAYS = 366;

    public static final Shape SHAPE = new Shape("CalendarRule");
    private static final Field<String> CALENDAR =
            SHAPE.optional("calendar", line(NAME_LENGTH), "Says which days are working days");
    private static final Field<OnDayOff> ON_DAY_OFF =
            SHAPE.optional("onDayOff", choice(OnDayOff.class), OnDayOff.SKIP, "");
    private static final Field<Integer> WORKING_DAY = SHAPE.optional(
            "workingDay",
            integer(-31, 31)
                    .orShort(FieldType.plain(Value::toString, Map.of("const", "last")), CalendarRule::dayNumber),
            "The working day of the month, counted from its end if negative");

    public static @Nullable CalendarRule read(Value schedule, Timing timing) {
        Value onDayOff = ON_DAY_OFF.in(schedule);
        Value workingDay = WORKING_DAY.in(schedule);
        if (!CALENDAR.in(schedule).isPresent()) {
            if (onDayOff.isPresent() || workingDay.isPresent()) {
                throw (onDayOff.isPresent() ? onDayOff : workingDay).invalid(Phrase.of("schedule.needsCalendar"));
            }
            return null;
        }
        String name = CALENDAR.from(schedule);
        if (!workingDay.isPresent()) {
            return new CalendarRule(name, onDayOff.or(OnDayOff.SKIP, value -> readOnDayOff(value, timing)), 0);
        }
        if (onDayOff.isPresent()) {
            throw onDayOff.invalid(Phrase.of("schedule.notWithWorkingDay"));
        }
        return new CalendarRule(name, OnDayOff.SKIP, readWorkingDay(workingDay, timing));
    }

    private static OnDayOff readOnDayOff(Value value, Timing timing) {
        OnDayOff choice = value.choice(OnDayOff.class);
        if (timing instanceof Timing.Every && choice != OnDayOff.SKIP) {
            throw value.invalid(Phrase.of("schedule.everyOnlySkips"));
        }
        if (timing instanceof Timing.Delay && choice == OnDayOff.PREVIOUS) {
            throw value.invalid(Phrase.of("schedule.delayNotEarlier"));
        }
        return choice;
    }

    private static int readWorkingDay(Value value, Timing timing) {
        if (!(timing instanceof Timing.ByCron cron)) {
            throw value.invalid(Phrase.of("schedule.needsCron"));
        }
        if (!Cron.of(cron.expression()).days().rules().isEmpty()) {
            throw value.invalid(Phrase.of("schedule.picksTheDay"));
        }
        return dayNumber(value);
    }

    private static int dayNumber(Value value) {
        String text = String.valueOf(value.raw()).strip();
        if (text.equalsIgnoreCase("last")) {
            return -1;
        }
        if (!text.matches("-?([1-9]|[12]\\d|3[01])")) {
            throw value.expected(Phrase.of("schedule.aWorkingDay"));
        }
        return Integer.parseInt(text);
    }

    public void addTo(Map<String, Object> schedule) {
        schedule.put("calendar", name);
        if (workingDay == 0) {
            schedule.put("onDayOff", Words.of(onDayOff));
        } else {
            schedule.put("workingDay", workingDay);
        }
    }

    public boolean skips() {
        return workingDay == 0 && onDayOff == OnDayOff.SKIP;
    }

    /** The dates on which a cron is due. Those that are skipped are among them. */
    public Predicate<LocalDate> dates(CronDays days, WorkCalendar calendar) {
        if (workingDay != 0) {
            return date -> days.matchesMonth(date) && calendar.isWorkingDayOfMonth(date, workingDay);
        }
        return skips()
                ? days::matches
                : date -> calendar.isWorkingDay(date) && (days.matches(date) || receives(date, days, calendar));
    }

    /** An instant, or if that is on a day off, the same wall time on the working day that it moves to. */
    public long moved(long instant, WorkCalendar calendar, ZoneId zone) {
        LocalDate date = Days.date(instant, zone);
        if (calendar.isWorkingDay(date)) {
            return instant;
        }
        LocalDate working = calendar.nearestWorkingDay(date, direction());
        LocalTime time = LocalTime.ofInstant(Instant.ofEpochMilli(instant), zone);
        return working == null ? Instants.NONE : Days.instant(working.atTime(time), zone.getRules());
    }

    private boolean receives(LocalDate working, CronDays days, WorkCalendar calendar) {
        LocalDate date = working.minusDays(direction());
        for (int i = 0; i < LONGEST_MOVE_DAYS && !calendar.isWorkingDay(date); i++) {
            if (days.matches(date)) {
                return true;
            }
            date = date.minusDays(direction());
        }
        return false;
    }

    private int direction() {
        return onDayOff == OnDayOff.PREVIOUS ? -1 : 1;
    }
}
