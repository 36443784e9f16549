package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The days off and working days of a calendar file, held within its limits. */
final class MarkedDates {
    private static final int WEEK = 7;

    private final NavigableMap<LocalDate, DayMark> marks = new TreeMap<>();

    void add(DayEntry entry, DayMark mark) {
        entry.days().forEach(date -> {
            if (marks.computeIfAbsent(date, unmarked -> mark) != mark) {
                throw DayEntry.at(entry.place(), Phrase.of("calendar.bothMarks", date));
            }
        });
        checkSize();
    }

    /** Makes each day that has no mark a day off. */
    void fill(LocalDate first, LocalDate last) {
        first.datesUntil(last.plusDays(1)).forEach(date -> marks.putIfAbsent(date, DayMark.OFF));
        checkSize();
    }

    boolean isWorking(LocalDate date) {
        return marks.get(date) == DayMark.WORKING;
    }

    List<LocalDate> marked(DayMark mark) {
        return marks.entrySet().stream()
                .filter(entry -> entry.getValue() == mark)
                .map(Map.Entry::getKey)
                .toList();
    }

    CalendarFile toFile(FileContents found) {
        if (marks.isEmpty()) {
            throw new InvalidInput("", Phrase.of("calendar.noDates"));
        }
        List<LocalDate> working = marked(DayMark.WORKING);
        boolean everyDay = marks.size() > WEEK
                && marks.size() > ChronoUnit.DAYS.between(marks.firstKey(), marks.lastKey())
                && working.size() * 2 > marks.size();
        return new CalendarFile(
                marked(DayMark.OFF), working, everyDay, completeThrough(found, everyDay), List.copyOf(found.notes));
    }

    /** Null, unless the file shows that it ends before the end of its last year. */
    private @Nullable LocalDate completeThrough(FileContents found, boolean everyDay) {
        LocalDate last = marks.lastKey();
        LocalDate written = found.lastWrittenDate;
        if (written != null && written.getYear() < last.getYear()) {
            return written.with(TemporalAdjusters.lastDayOfYear());
        }
        boolean onlyNewYear = last.getDayOfYear() <= WEEK && marks.firstKey().getYear() < last.getYear();
        return (everyDay || onlyNewYear) && last.getDayOfYear() < last.lengthOfYear() ? last : null;
    }

    private void checkSize() {
        if (marks.size() > WorkCalendar.MAX_DATES) {
            throw new InvalidInput("", Phrase.of("calendar.tooManyDates", WorkCalendar.MAX_DATES));
        }
    }
}
