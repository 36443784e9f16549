package io.carillon.schedule;

import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;

final class Schedules {
    static final ZoneId UTC = ZoneId.of("UTC");
    static final Instant ANCHOR = Instant.parse("2027-01-01T00:00:00Z");

    private Schedules() {}

    static Map<String, Object> map(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }

    static Schedule schedule(Object... fields) {
        return Schedule.read(new Value("schedule", map(fields)), UTC);
    }

    static WorkCalendar calendar(Object... fields) {
        return WorkCalendar.read(Value.of(map(fields)));
    }

    static Timetable timetable(WorkCalendar calendar, Object... fields) {
        return Timetable.of(schedule(fields), ANCHOR, 1, calendar);
    }
}
