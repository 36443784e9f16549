package io.carillon.model;

import io.carillon.input.Value;
import io.carillon.schedule.WorkCalendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A calendar with the name by which schedules refer to it. */
public record NamedCalendar(String name, WorkCalendar days) {
    public static final int MAX_NAME = 200;
    public static final List<String> FIELDS =
            Stream.concat(Stream.of("name"), WorkCalendar.FIELDS.stream()).toList();

    /** The caller checks for unknown fields, since it has some of its own. */
    public static NamedCalendar read(Value calendar) {
        return new NamedCalendar(name(calendar.get("name")), WorkCalendar.read(calendar));
    }

    /** A name is one segment of a URL's path. */
    public static String name(Value value) {
        String name = value.line(MAX_NAME);
        if (name.contains("/") || name.equals(".") || name.equals("..")) {
            throw value.invalid("must not contain a slash, or be only dots");
        }
        return name;
    }

    public Map<String, Object> toMap() {
        Map<String, Object> calendar = new LinkedHashMap<>();
        calendar.put("name", name);
        calendar.putAll(days.toMap());
        return calendar;
    }
}
