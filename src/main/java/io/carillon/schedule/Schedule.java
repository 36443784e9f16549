package io.carillon.schedule;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.calendar.CalendarRule;
import io.carillon.schedule.cron.Cron;
import io.carillon.schedule.cron.CronSyntax;
import io.carillon.schedule.describe.Description;
import io.carillon.schedule.describe.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When a job or flow fires, as its author wrote it. A {@link Timetable} turns it into instants.
 *
 * @param ownZone whether the zone is part of the schedule, and not just the default that it was read with
 */
public record Schedule(
        Timing timing,
        ZoneId zone,
        boolean ownZone,
        @Nullable Instant start,
        @Nullable Instant end,
        Duration jitter,
        @Nullable CalendarRule calendarRule) {
    private static final List<String> KINDS = List.of("cron", "every", "delay", "at");
    private static final Duration SHORTEST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofDays(3660);
    private static final Duration LONGEST_JITTER = Duration.ofDays(1);

    /** Accepts a well-formed schedule that never fires; {@link Timetable#next} tells. */
    public static Schedule read(Value v, ZoneId defaultZone) {
        v.object(
                "cron", "every", "delay", "at", "zone", "start", "end", "jitter", "calendar", "onDayOff", "workingDay");
        Timing timing = readTiming(v);
        CalendarRule rule = CalendarRule.read(v, timing);
        Schedule schedule = new Schedule(
                timing,
                v.get("zone").or(defaultZone, Value::zone),
                v.get("zone").isPresent() || timing instanceof Timing.ByCron || rule != null,
                v.get("start").orNull(Value::instant),
                v.get("end").orNull(Value::instant),
                v.get("jitter").or(Duration.ZERO, jitter -> jitter.duration(Duration.ZERO, LONGEST_JITTER)),
                rule);
        schedule.check(v);
        return schedule;
    }

    private static Timing readTiming(Value v) {
        List<String> given =
                KINDS.stream().filter(kind -> v.get(kind).isPresent()).toList();
        if (given.size() != 1) {
            throw v.invalid("expected exactly one of " + Words.either(KINDS) + "; got "
                    + (given.isEmpty() ? "none" : String.join(" and ", given)));
        }
        Value value = v.get(given.get(0));
        return switch (given.get(0)) {
            case "cron" -> value.parsed(Schedule::readCron);
            case "every" -> new Timing.Every(value.duration(SHORTEST, LONGEST));
            case "delay" -> new Timing.Delay(value.duration(SHORTEST, LONGEST));
            default -> new Timing.At(value.instant());
        };
    }

    private static Timing readCron(String text) {
        String expression = CronSyntax.tidy(text);
        Cron.of(expression);
        return new Timing.ByCron(expression);
    }

    private void check(Value v) {
        if (timing instanceof Timing.At && (start != null || end != null)) {
            throw v.get(start != null ? "start" : "end").invalid("cannot go with at, which is a single instant");
        }
        if (start != null && end != null && end.isBefore(start)) {
            throw v.get("end").invalid("must not be before start (" + start + "); got " + end);
        }
        if (timing instanceof Timing.Every every && jitter.compareTo(every.period()) > 0) {
            throw v.get("jitter").expected("at most the interval, " + Durations.format(every.period()));
        }
    }

    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        if (timing instanceof Timing.ByCron cron) {
            map.put("cron", cron.expression());
        } else if (timing instanceof Timing.Every every) {
            map.put("every", Durations.format(every.period()));
        } else if (timing instanceof Timing.Delay delay) {
            map.put("delay", Durations.format(delay.pause()));
        } else if (timing instanceof Timing.At at) {
            map.put("at", at.instant().toString());
        }
        if (ownZone) {
            map.put("zone", zone.getId());
        }
        if (start != null) {
            map.put("start", start.toString());
        }
        if (end != null) {
            map.put("end", end.toString());
        }
        if (!jitter.isZero()) {
            map.put("jitter", Durations.format(jitter));
        }
        if (calendarRule != null) {
            calendarRule.addTo(map);
        }
        return map;
    }

    /** The name of the calendar that it follows. */
    public @Nullable String calendar() {
        return calendarRule == null ? null : calendarRule.name();
    }

    /** The pause of a {@code delay} schedule; null for the other kinds. */
    public @Nullable Duration delay() {
        return timing instanceof Timing.Delay delay ? delay.pause() : null;
    }

    /** In plain words: Simplified Chinese for a Chinese locale, otherwise English. */
    public String describe(Locale locale) {
        return new Description(this, new Wording(locale.getLanguage().equals("zh"))).text();
    }
}
