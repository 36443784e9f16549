package io.carillon.calendar.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads files with options written as {@code name=value&name=value}. */
final class Imports {
    private Imports() {}

    @SuppressWarnings("unchecked")
    static CalendarFile file(byte[] content, String options) {
        Map<String, Object> given = new HashMap<>();
        for (String option : options == null || options.isEmpty() ? new String[0] : options.split("&")) {
            String[] parts = option.split("=", 2);
            if (List.of("off", "working", "ignore").contains(parts[0])) {
                ((List<String>) given.computeIfAbsent(parts[0], name -> new ArrayList<>())).add(parts[1]);
            } else {
                given.put(parts[0], parts[1]);
            }
        }
        return CalendarFile.read(content, ImportOptions.read(Value.of(given)));
    }

    /** The days off and the working days, without the year 2027. */
    static String read(byte[] content, String options) {
        CalendarFile file = file(content, options);
        return (file.holidays() + " " + file.workingDays()).replace("2027-", "");
    }

    static String read(String text, String options) {
        return read(text.getBytes(UTF_8), options);
    }

    static String read(String text) {
        return read(text, "");
    }

    /** A bar parts an event's properties. */
    static String ics(String... events) {
        StringBuilder text = new StringBuilder("BEGIN:VCALENDAR\nVERSION:2.0\nX-WR-TIMEZONE:Asia/Shanghai\n");
        for (String event : events) {
            text.append("BEGIN:VEVENT\n").append(event.replace('|', '\n')).append("\nEND:VEVENT\n");
        }
        return text + "END:VCALENDAR";
    }
}
