package io.carillon.schedule.calendar;

import io.carillon.schedule.Days;
import io.carillon.schedule.Instants;
import java.time.LocalDate;
import java.time.ZoneId;

/** Those of some instants that fall on a working day. */
public record WorkingDaysOnly(Instants base, WorkCalendar calendar, ZoneId zone) implements Instants {
    @Override
    public long first(long from) {
        long found = base.first(from);
        int horizon = Integer.MAX_VALUE;
        while (found != NONE) {
            LocalDate date = Days.date(found, zone);
            if (calendar.isWorkingDay(date)) {
                return found;
            }
            horizon = Math.min(horizon, date.getYear() + SEARCH_YEARS);
            LocalDate working = calendar.nearestWorkingDay(date, 1);
            if (working == null || date.getYear() > horizon) {
                return NONE;
            }
            found = base.first(Math.max(found + 1, Days.start(working, zone)));
        }
        return NONE;
    }

    /** Counts a run of working days at a time. */
    @Override
    public long count(long from, long before) {
        long count = 0;
        LocalDate last = Days.date(before, zone);
        LocalDate date = Days.date(from, zone);
        while (!date.isAfter(last)) {
            LocalDate runStart = date;
            while (!date.isAfter(last) && calendar.isWorkingDay(date)) {
                date = date.plusDays(1);
            }
            if (date.isAfter(runStart)) {
                long low = Math.max(from, Days.start(runStart, zone));
                count += base.count(low, Math.max(low, Math.min(before, Days.start(date, zone))));
            }
            date = date.plusDays(1);
        }
        return count;
    }
}
