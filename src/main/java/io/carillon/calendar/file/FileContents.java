package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a reader finds in a calendar file, before anything decides which days are worked. */
final class FileContents {
    private static final int MOST_MENTIONS = 200_000;

    final List<DayEntry> entries = new ArrayList<>();

    /** Titles, and the headers of the columns of dates and names. */
    final List<String> titles = new ArrayList<>();

    /** How each part of the file was taken, so that nothing is left out unexplained. */
    final List<Phrase> notes = new ArrayList<>();

    /** A comment such as {@code # Working days}, which was perhaps meant as a heading. */
    @Nullable
    String workingComment;

    /** A feed may list festivals among its holidays, which people do not do in a list of their own. */
    boolean isFeed;

    /** The last date that is written out, in a file whose rules repeat beyond it. */
    @Nullable
    LocalDate lastWrittenDate;

    private long mentions;

    void add(DayEntry entry) {
        mentions += ChronoUnit.DAYS.between(entry.first(), entry.last()) + 1;
        if (mentions > MOST_MENTIONS) {
            throw new InvalidInput("", Phrase.of("calendar.tooManyDates", WorkCalendar.MAX_DATES));
        }
        entries.add(entry);
    }
}
