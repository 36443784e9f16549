package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import net.fortuna.ical4j.data.CalendarParserImpl;
import net.fortuna.ical4j.data.ContentHandler;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.data.UnfoldingReader;

/**
 * Collects the properties of events from ical4j's parser. Its calendar builder is not used, because that loads a time
 * zone registry, which can be set to update itself from the network.
 */
final class ICalendarEvents implements ContentHandler {
    /** The values of each property, by its upper-case name. */
    record Properties(Map<String, List<String>> values) {
        List<String> all(String name) {
            return values.getOrDefault(name, List.of());
        }

        /** Empty if absent. */
        String get(String name) {
            return all(name).isEmpty() ? "" : all(name).get(0).strip();
        }

        /** With its escapes undone. */
        String text(String name) {
            return ESCAPE.matcher(get(name))
                    .replaceAll(escape -> escape.group(1).equalsIgnoreCase("n") ? "\n" : "$1");
        }
    }

    /** Stands among the properties of an event whose change also holds for the later occurrences. */
    static final String RANGE = "RECURRENCE-ID;RANGE";

    private static final int DEEPEST = 10;
    private static final Pattern ESCAPE = Pattern.compile("\\\\([nN,;\\\\])");

    private final Properties calendar = new Properties(new HashMap<>());
    private final List<Properties> events = new ArrayList<>();
    private final Deque<Properties> open = new ArrayDeque<>();
    private String property = "";

    static ICalendarEvents parse(String text) {
        ICalendarEvents handler = new ICalendarEvents();
        try {
            new CalendarParserImpl().parse(new UnfoldingReader(new StringReader(tidy(text))), handler);
        } catch (IOException | ParserException e) {
            throw new InvalidInput("", Phrase.of("calendar.badICalendar", String.valueOf(e.getMessage())));
        }
        return handler;
    }

    /** The parser takes no empty lines or stray spaces. A space before a folded line is content, and stays. */
    private static String tidy(String text) {
        List<String> lines =
                text.strip().lines().filter(line -> !line.isBlank()).toList();
        StringBuilder tidy = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            boolean folded = i + 1 < lines.size()
                    && Character.isWhitespace(lines.get(i + 1).charAt(0));
            tidy.append(folded ? lines.get(i) : lines.get(i).stripTrailing()).append("\r\n");
        }
        return tidy.toString();
    }

    Properties calendar() {
        return calendar;
    }

    List<Properties> events() {
        return events;
    }

    @Override
    public void startCalendar() {
        open.push(calendar);
    }

    @Override
    public void endCalendar() {
        open.pop();
    }

    @Override
    public void startComponent(String name) {
        if (open.size() > DEEPEST) {
            throw new InvalidInput("", Phrase.of("calendar.deepComponents", DEEPEST));
        }
        open.push(new Properties(new HashMap<>()));
    }

    @Override
    public void endComponent(String name) {
        Properties component = open.pop();
        if (name.equalsIgnoreCase("VEVENT")) {
            events.add(component);
        }
    }

    @Override
    public void startProperty(String name) {
        property = name.toUpperCase(Locale.ROOT);
    }

    @Override
    public void propertyValue(String value) {
        open.element()
                .values()
                .computeIfAbsent(property, name -> new ArrayList<>())
                .add(value);
    }

    @Override
    public void endProperty(String name) {}

    /** A date is taken as it is written, in whichever zone its TZID names. */
    @Override
    public void parameter(String name, String value) {
        if (RANGE.equalsIgnoreCase(property + ";" + name)) {
            open.element().values().put(RANGE, List.of(value));
        }
    }
}
