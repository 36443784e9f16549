package io.carillon.calendar.file;

import io.carillon.calendar.file.ICalendarEvents.Properties;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.calendar.WorkCalendar;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.fortuna.ical4j.model.Recur;
import net.fortuna.ical4j.model.TemporalAmountAdapter;

/** The days that the events of an iCalendar file cover. */
final class ICalendarDates {
    private static final LocalDate LAST_REPEAT = LocalDate.of(2099, 12, 31);
    private static final int MOST_RULES = 1000;
    private static final int LONGEST_RULE = 300;
    private static final String APPLE_MARK = "X-APPLE-SPECIAL-DAY";
    private static final Pattern UNTIL = Pattern.compile("(?<=UNTIL=)[^;]*");
    private static final Pattern WITHIN_A_DAY = Pattern.compile("HOUR|MINUTE|SECOND");
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private final MarkedDates dates;
    private final Map<String, Set<LocalDate>> replaced = new HashMap<>();
    private String zone = "";
    private int rules;

    ICalendarDates(MarkedDates dates) {
        this.dates = dates;
    }

    void read(String text) {
        ICalendarEvents file = ICalendarEvents.parse(text);
        zone = file.calendar().get("X-WR-TIMEZONE");
        // Apple's calendars also list festivals that are not days off, and mark the events that matter.
        boolean onlyMarked =
                file.events().stream().anyMatch(event -> !event.get(APPLE_MARK).isEmpty());
        each(
                file.events(),
                event -> replaced.computeIfAbsent(event.get("UID"), uid -> new HashSet<>())
                        .addAll(days(event, "RECURRENCE-ID")));
        each(file.events(), event -> {
            if (counts(event) && !(onlyMarked && event.get(APPLE_MARK).isEmpty())) {
                add(event);
            }
        });
    }

    private static void each(List<Properties> events, Consumer<Properties> action) {
        for (Properties event : events) {
            try {
                action.accept(event);
            } catch (InvalidInput | DateTimeException | IllegalArgumentException | ArithmeticException e) {
                throw new InvalidInput(
                        "",
                        "event " + Words.quote(event.get("SUMMARY")) + " at " + Words.quote(event.get("DTSTART")) + ": "
                                + e.getMessage());
            }
        }
    }

    /** Google's calendars list observances, which are not days off, beside public holidays. */
    private static boolean counts(Properties event) {
        return !event.get("STATUS").equalsIgnoreCase("CANCELLED")
                && !event.get("DESCRIPTION").startsWith("Observance");
    }

    private void add(Properties event) {
        DayMark mark = event.get(APPLE_MARK).equals("ALTERNATE-WORKDAY")
                ? DayMark.WORKING
                : DayMark.of(
                        List.of(Normalizer.normalize(event.get("SUMMARY"), Normalizer.Form.NFKC)), DayMark.HOLIDAY);
        LocalDateTime start = time(event.get("DTSTART"));
        LocalDateTime end = end(event, start);
        boolean wholeDays = start.toLocalTime().equals(LocalTime.MIDNIGHT)
                && end.plusMinutes(1).toLocalTime().isBefore(LocalTime.of(0, 2));
        if (!wholeDays && mark == DayMark.HOLIDAY) {
            throw new InvalidInput("", "covers part of a day; make it an all-day event or remove it");
        }
        LocalDateTime lastMoment = end.isAfter(start) ? end.minusSeconds(1) : end;
        long further = ChronoUnit.DAYS.between(start.toLocalDate(), lastMoment.toLocalDate());
        occurrences(event, start.toLocalDate()).forEach(day -> dates.add(day, day.plusDays(further), mark));
    }

    private LocalDateTime end(Properties event, LocalDateTime start) {
        if (!event.get("DTEND").isEmpty()) {
            return time(event.get("DTEND"));
        }
        return event.get("DURATION").isEmpty()
                ? start
                : start.plus(TemporalAmountAdapter.parse(event.get("DURATION")).getDuration());
    }

    private List<LocalDate> occurrences(Properties event, LocalDate first) {
        List<LocalDate> days = new ArrayList<>(List.of(first));
        days.addAll(days(event, "RDATE"));
        event.all("RRULE").forEach(rule -> days.addAll(repeats(rule, first)));
        event.all("EXRULE").forEach(rule -> days.removeAll(new HashSet<>(repeats(rule, first))));
        days.removeAll(new HashSet<>(days(event, "EXDATE")));
        if (event.get("RECURRENCE-ID").isEmpty()) {
            days.removeAll(replaced.getOrDefault(event.get("UID"), Set.of()));
        }
        return days;
    }

    private List<LocalDate> repeats(String text, LocalDate first) {
        String rule = text.strip().toUpperCase(Locale.ROOT);
        rules++;
        if (rules > MOST_RULES || rule.length() > LONGEST_RULE) {
            throw new InvalidInput(
                    "", "a file has at most " + MOST_RULES + " repeat rules, of " + LONGEST_RULE + " characters each");
        }
        if (WITHIN_A_DAY.matcher(rule).find() || rule.contains("RSCALE")) {
            throw new InvalidInput("", "must repeat by whole days of the Gregorian calendar; got " + Words.quote(text));
        }
        Matcher until = UNTIL.matcher(rule);
        String byDate = until.replaceFirst(end -> time(end.group()).format(DateTimeFormatter.BASIC_ISO_DATE));
        List<LocalDate> days = first.isAfter(LAST_REPEAT)
                ? List.of()
                : new Recur<LocalDate>(byDate).getDates(first, first, LAST_REPEAT, WorkCalendar.MAX_DATES + 1);
        if (days.size() > WorkCalendar.MAX_DATES) {
            throw new InvalidInput("", "repeats more than " + WorkCalendar.MAX_DATES + " times; give the rule an end");
        }
        return days;
    }

    private List<LocalDate> days(Properties event, String property) {
        return event.all(property).stream()
                .flatMap(value -> Arrays.stream(value.split(",", -1)))
                .map(value -> time(value.strip()).toLocalDate())
                .toList();
    }

    /** The wall time as written; one in UTC is moved to the calendar's own zone, if it names one. */
    private LocalDateTime time(String value) {
        if (!value.matches("\\d{8}(T\\d{6}Z?)?")) {
            throw new InvalidInput("", "expected a date such as 20270131; got " + Words.quote(value));
        }
        LocalDateTime time = LocalDateTime.parse((value + "T000000").substring(0, 15), DATE_TIME);
        return value.endsWith("Z") && !zone.isEmpty()
                ? LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), new Value("X-WR-TIMEZONE", zone).zone())
                : time;
    }
}
