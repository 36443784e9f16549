package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row or an event: some days, and all that the file says of them.
 *
 * @param place where it stands, for errors
 * @param last included
 */
record DayEntry(
        Phrase place,
        LocalDate first,
        LocalDate last,
        String name,
        @Nullable Kind kind) {
    /** How an empty cell or class is written in questions and options. */
    static final String EMPTY = "(empty)";

    private static final int LONGEST_DAYS = 366;

    /**
     * The value of a table's flag, or a class of events.
     *
     * @param meaning null if it is not understood
     * @param outweighsName a flag is given day by day and decides; a feed may file a make-up day under its holidays
     */
    record Kind(String label, @Nullable DayMark meaning, boolean outweighsName) {}

    DayEntry {
        if (last.isBefore(first) || ChronoUnit.DAYS.between(first, last) >= LONGEST_DAYS) {
            throw new InvalidInput("", Phrase.of("calendar.badRange", LONGEST_DAYS, first, last));
        }
    }

    static boolean isWeekend(LocalDate date) {
        return date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    }

    static String label(String text) {
        return text.isEmpty() ? EMPTY : text;
    }

    static InvalidInput at(Phrase place, Phrase cause) {
        return new InvalidInput("", Phrase.of("input.field", place, cause));
    }

    Stream<LocalDate> days() {
        return first.datesUntil(last.plusDays(1));
    }

    /** Only such an entry can be a make-up working day. */
    boolean isOnWeekend() {
        return days().allMatch(DayEntry::isWeekend);
    }
}
