package io.carillon.calendar.file;

import io.carillon.calendar.file.ICalendarEvents.Properties;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.calendar.WorkCalendar;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.fortuna.ical4j.model.Recur;
import net.fortuna.ical4j.model.TemporalAmountAdapter;

/** The days that the events of an iCalendar file cover. */
final class ICalendarDates {
    private static final LocalDate LAST_REPEAT = LocalDate.of(2099, 12, 31);
    private static final int MOST_RULES = 1000;
    private static final int LONGEST_RULE = 300;
    private static final String PART_OF_A_DAY = "(part of a day)";
    private static final Pattern UNTIL = Pattern.compile("(?<=UNTIL=)[^;]*");
    private static final Pattern WITHIN_A_DAY = Pattern.compile("HOUR|MINUTE|SECOND");
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private final FileContents found;
    private final List<Properties> events;
    private final EventClasses classes;
    private final String zone;

    /** The events that change an occurrence of another, by its UID and the date that it had. */
    private final Map<String, NavigableMap<LocalDate, Properties>> changes = new HashMap<>();

    /** Those of them that also hold for the later occurrences. */
    private final Map<String, NavigableMap<LocalDate, Properties>> lastingChanges = new HashMap<>();

    private int rules;

    ICalendarDates(String text, FileContents found) {
        ICalendarEvents file = ICalendarEvents.parse(text);
        this.found = found;
        events = file.events();
        zone = file.calendar().get("X-WR-TIMEZONE");
        classes = new EventClasses(
                file.calendar(),
                events.stream().filter(event -> !isCancelled(event)).toList(),
                found);
        found.isFeed = true;
    }

    void read() {
        each(event -> days(event, "RECURRENCE-ID").forEach(day -> {
            changes.computeIfAbsent(event.get("UID"), uid -> new TreeMap<>()).put(day, event);
            if (event.get(ICalendarEvents.RANGE).equalsIgnoreCase("THISANDFUTURE")) {
                lastingChanges
                        .computeIfAbsent(event.get("UID"), uid -> new TreeMap<>())
                        .put(day, event);
            }
        }));
        each(this::addOccurrences);
        long cancelled = events.stream().filter(ICalendarDates::isCancelled).count();
        if (cancelled > 0) {
            found.notes.add(Phrase.of("calendar.noteCancelled", cancelled));
        }
    }

    private void each(Consumer<Properties> action) {
        for (Properties event : events) {
            try {
                action.accept(event);
            } catch (InvalidInput e) {
                throw DayEntry.at(place(event), e.phrase());
            } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
                throw DayEntry.at(place(event), Phrase.verbatim(String.valueOf(e.getMessage())));
            }
        }
    }

    private static Phrase place(Properties event) {
        return Phrase.of("calendar.event", Words.quote(event.get("SUMMARY")), Words.quote(event.get("DTSTART")));
    }

    private static boolean isCancelled(Properties event) {
        return event.get("STATUS").equalsIgnoreCase("CANCELLED");
    }

    private void addOccurrences(Properties event) {
        if (isCancelled(event)) {
            return;
        }
        LocalDate first = time(event.get("DTSTART")).toLocalDate();
        if (!event.get("RECURRENCE-ID").isEmpty()) {
            add(event, first);
            return;
        }
        NavigableMap<LocalDate, Properties> changed = changes.getOrDefault(event.get("UID"), new TreeMap<>());
        NavigableMap<LocalDate, Properties> lasting = lastingChanges.getOrDefault(event.get("UID"), new TreeMap<>());
        for (LocalDate day : occurrences(event, first)) {
            Map.Entry<LocalDate, Properties> since = lasting.lowerEntry(day);
            if (!changed.containsKey(day) && since == null) {
                add(event, day);
            } else if (!changed.containsKey(day) && since != null && !isCancelled(since.getValue())) {
                LocalDate moved = time(since.getValue().get("DTSTART")).toLocalDate();
                add(since.getValue(), day.plusDays(ChronoUnit.DAYS.between(since.getKey(), moved)));
            }
        }
        if (event.all("RRULE").isEmpty()) {
            found.lastWrittenDate = Stream.of(
                            List.of(first),
                            days(event, "RDATE"),
                            Stream.ofNullable(found.lastWrittenDate).toList())
                    .flatMap(List::stream)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private void add(Properties event, LocalDate day) {
        LocalDateTime start = time(event.get("DTSTART"));
        LocalDateTime end = end(event, start);
        if (!event.get("DTSTART").contains("T")) {
            // Some programs end an all-day event at a local midnight that they write in UTC.
            end = end.plusHours(12).truncatedTo(ChronoUnit.DAYS);
        }
        boolean wholeDays = start.toLocalTime().equals(LocalTime.MIDNIGHT)
                && end.plusMinutes(1).toLocalTime().isBefore(LocalTime.of(0, 2));
        LocalDateTime lastMoment = end.isAfter(start) ? end.minusSeconds(1) : end;
        long further = ChronoUnit.DAYS.between(start.toLocalDate(), lastMoment.toLocalDate());
        DayEntry.Kind kind = classes.of(event);
        if (!wholeDays && (kind == null || kind.meaning() == null || kind.meaning() == DayMark.OFF)) {
            kind = new DayEntry.Kind(PART_OF_A_DAY, null, false);
        }
        found.add(new DayEntry(place(event), day, day.plusDays(further), TableRow.plain(event.text("SUMMARY")), kind));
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
        return days.stream().distinct().toList();
    }

    private List<LocalDate> repeats(String text, LocalDate first) {
        String rule = text.strip().toUpperCase(Locale.ROOT);
        rules++;
        if (rules > MOST_RULES || rule.length() > LONGEST_RULE) {
            throw new InvalidInput("", Phrase.of("calendar.tooManyRules", MOST_RULES, LONGEST_RULE));
        }
        if (WITHIN_A_DAY.matcher(rule).find() || rule.contains("RSCALE")) {
            throw new InvalidInput("", Phrase.of("calendar.badRule", Words.quote(text)));
        }
        // Without WKST, ical4j would take the start of the week from the machine's locale.
        Matcher until = UNTIL.matcher(rule.contains("WKST=") ? rule : "WKST=MO;" + rule);
        String byDate = until.replaceFirst(end -> time(end.group()).format(DateTimeFormatter.BASIC_ISO_DATE));
        List<LocalDate> days = first.isAfter(LAST_REPEAT)
                ? List.of()
                : recurrence(byDate, text).getDates(first, first, LAST_REPEAT, WorkCalendar.MAX_DATES + 1);
        if (days.size() > WorkCalendar.MAX_DATES) {
            throw new InvalidInput("", Phrase.of("calendar.endlessRule", WorkCalendar.MAX_DATES));
        }
        return days;
    }

    /** ical4j fails on a malformed rule in many ways, and none of its messages names the rule. */
    private static Recur<LocalDate> recurrence(String rule, String asWritten) {
        try {
            return new Recur<>(rule);
        } catch (RuntimeException e) {
            throw new InvalidInput("", Phrase.of("calendar.badRule", Words.quote(asWritten)));
        }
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
            throw new InvalidInput("", Phrase.of("calendar.badEventDate", Words.quote(value)));
        }
        LocalDateTime time = LocalDateTime.parse((value + "T000000").substring(0, 15), DATE_TIME);
        return value.endsWith("Z") && !zone.isEmpty()
                ? LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), new Value("X-WR-TIMEZONE", zone).zone())
                : time;
    }
}
