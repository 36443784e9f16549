package io.carillon.schedule.cron;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** One way in which a cron expression picks days within a month. */
public sealed interface DayRule {
    boolean matches(LocalDate date);

    /** Bit n stands for day n. */
    record DaysOfMonth(long days) implements DayRule {
        @Override
        public boolean matches(LocalDate date) {
            return (days >> date.getDayOfMonth() & 1) != 0;
        }
    }

    /** Bit 1 stands for Monday and bit 7 for Sunday. */
    record Weekdays(long days) implements DayRule {
        @Override
        public boolean matches(LocalDate date) {
            return (days >> date.getDayOfWeek().getValue() & 1) != 0;
        }
    }

    /** {@code L}, {@code L-3}, {@code LW} and {@code L-3W}. */
    record BeforeMonthEnd(int days, boolean nearestWeekday) implements DayRule {
        @Override
        public boolean matches(LocalDate date) {
            int day = date.lengthOfMonth() - days;
            return nearestWeekday ? isWeekdayNearest(day, date) : date.getDayOfMonth() == day;
        }
    }

    /** {@code 15W}. */
    record NearestWeekday(int day) implements DayRule {
        @Override
        public boolean matches(LocalDate date) {
            return isWeekdayNearest(day, date);
        }
    }

    /** {@code FRI#3}, and {@code FRIL} with {@link #LAST}. */
    record NthWeekday(DayOfWeek weekday, int nth) implements DayRule {
        static final int LAST = -1;

        @Override
        public boolean matches(LocalDate date) {
            int day = date.getDayOfMonth();
            return date.getDayOfWeek() == weekday
                    && (nth == LAST ? day + 7 > date.lengthOfMonth() : (day + 6) / 7 == nth);
        }
    }

    /** The nearest weekday never leaves the month, and a month without the day has none. */
    private static boolean isWeekdayNearest(int day, LocalDate date) {
        if (day < 1 || day > date.lengthOfMonth()) {
            return false;
        }
        int shift = switch (date.withDayOfMonth(day).getDayOfWeek()) {
            case SATURDAY -> day == 1 ? 2 : -1;
            case SUNDAY -> day == date.lengthOfMonth() ? -2 : 1;
            default -> 0;
        };
        return date.getDayOfMonth() == day + shift;
    }
}
