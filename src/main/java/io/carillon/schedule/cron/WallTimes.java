package io.carillon.schedule.cron;

import static io.carillon.schedule.cron.TimesOfDay.DAY;

import io.carillon.schedule.Instants;
import java.time.LocalDate;
import java.util.function.Predicate;

/** A cron's times of day on the given dates, before any zone: seconds since 1970 on a clock that never changes. */
public record WallTimes(Cron cron, Predicate<LocalDate> dates) {
    /** The first at or after {@code from}, or {@link Instants#NONE}. */
    long first(long from) {
        TimesOfDay times = cron.times();
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(from, DAY));
        int index = times.before(Math.floorMod(from, DAY));
        int horizon = cron.days().horizon(date.getYear());
        while (date.getYear() <= horizon) {
            if (index < times.size() && dates.test(date)) {
                return date.toEpochDay() * DAY + times.get(index);
            }
            date = date.plusDays(1);
            index = 0;
        }
        return Instants.NONE;
    }

    long count(long from, long before) {
        TimesOfDay times = cron.times();
        long count = 0;
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(from, DAY));
        for (long midnight = date.toEpochDay() * DAY; midnight < before; midnight += DAY) {
            if (dates.test(date)) {
                count += before - midnight < DAY ? times.before((int) (before - midnight)) : times.size();
                count -= from > midnight ? times.before((int) (from - midnight)) : 0;
            }
            date = date.plusDays(1);
        }
        return count;
    }
}
