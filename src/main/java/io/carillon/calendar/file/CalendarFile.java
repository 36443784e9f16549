package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;

/** The holidays and make-up working days of a file, each in order and without repeats. */
public record CalendarFile(List<LocalDate> holidays, List<LocalDate> workingDays) {
    public static final int MAX_LENGTH = 4_000_000;

    private static final Pattern ICALENDAR = Pattern.compile("\\s*BEGIN:VCALENDAR", Pattern.CASE_INSENSITIVE);

    /**
     * Reads a list of dates or an iCalendar file. A large file takes a while, so call this off the event loop.
     *
     * @throws InvalidInput naming the line or the event
     */
    public static CalendarFile read(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidInput(
                    "", "a calendar file has at most " + MAX_LENGTH + " characters; got " + text.length());
        }
        if (text.indexOf('\0') >= 0) {
            throw new InvalidInput("", "the file is not UTF-8 text; save it as CSV in UTF-8");
        }
        String content = text.replace("\uFEFF", "");
        MarkedDates dates = new MarkedDates();
        if (ICALENDAR.matcher(content).lookingAt()) {
            new ICalendarDates(dates).read(content);
        } else {
            new DateList(dates).read(content.lines().iterator());
        }
        return dates.toFile();
    }
}
