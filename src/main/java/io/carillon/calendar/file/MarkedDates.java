package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The dates found so far in a calendar file, held within its limits. */
final class MarkedDates {
    private static final int LONGEST_RANGE_DAYS = 366;
    private static final int MOST_MENTIONS = 200_000;

    private final SortedMap<LocalDate, DayMark> marks = new TreeMap<>();
    private int mentions;

    /** Both ends are included. */
    void add(LocalDate first, LocalDate last, DayMark mark) {
        if (last.isBefore(first) || ChronoUnit.DAYS.between(first, last) >= LONGEST_RANGE_DAYS) {
            throw new InvalidInput(
                    "",
                    "a range must run forwards and cover at most " + LONGEST_RANGE_DAYS + " days; got " + first + " to "
                            + last);
        }
        for (LocalDate date = first; !date.isAfter(last); date = date.plusDays(1)) {
            if (marks.computeIfAbsent(date, unmarked -> mark) != mark) {
                throw new InvalidInput("", date + " is given both as a holiday and as a working day; keep one");
            }
            mentions++;
        }
        if (marks.size() > WorkCalendar.MAX_DATES || mentions > MOST_MENTIONS) {
            throw new InvalidInput("", "a calendar file holds at most " + WorkCalendar.MAX_DATES + " dates");
        }
    }

    CalendarFile toFile() {
        if (marks.isEmpty()) {
            throw new InvalidInput(
                    "",
                    "found no dates; expected one such as 2027-01-31 on each line, or an iCalendar file with events");
        }
        return new CalendarFile(marked(DayMark.HOLIDAY), marked(DayMark.WORKING));
    }

    private List<LocalDate> marked(DayMark mark) {
        return marks.entrySet().stream()
                .filter(entry -> entry.getValue() == mark)
                .map(Map.Entry::getKey)
                .toList();
    }
}
