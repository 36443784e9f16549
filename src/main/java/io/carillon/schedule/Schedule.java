package io.carillon.schedule;

import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.object;
import static io.carillon.input.FieldType.text;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.CalendarRule;
import io.carillon.schedule.cron.Cron;
import io.carillon.schedule.cron.CronSyntax;
import io.carillon.schedule.describe.Description;
import io.carillon.schedule.describe.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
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

    private static final Shape SHAPE = new Shape("Schedule").exactlyOneOf("cron", "every", "delay", "at");
    private static final Field<Timing> CRON = SHAPE.optional(
            "cron",
            text(1000, cron -> cron.parsed(Schedule::readCron)),
            "Five fields as in Unix, or six or seven as in Quartz. Exactly one of cron, every, delay and at");
    private static final Field<Duration> EVERY = SHAPE.optional("every", duration(SHORTEST, LONGEST), "");
    private static final Field<Duration> DELAY =
            SHAPE.optional("delay", duration(SHORTEST, LONGEST), "Counted from the end of the last fire");
    private static final Field<Instant> AT = SHAPE.optional("at", FieldType.INSTANT, "");
    private static final Field<ZoneId> ZONE = SHAPE.optional("zone", FieldType.ZONE, "By default the installation's");
    private static final Field<Instant> START = SHAPE.optional("start", FieldType.INSTANT, "");
    private static final Field<Instant> END = SHAPE.optional("end", FieldType.INSTANT, "");
    private static final Field<Duration> JITTER =
            SHAPE.optional("jitter", duration(Duration.ZERO, LONGEST_JITTER), Duration.ZERO, "");

    /** Reads in UTC; {@link #read} takes another default zone. */
    public static final FieldType<Schedule> TYPE =
            object(SHAPE.including(CalendarRule.SHAPE), v -> read(v, ZoneOffset.UTC), Schedule::toMap);

    /** Accepts a well-formed schedule that never fires; {@link Timetable#next} tells. */
    public static Schedule read(Value v, ZoneId defaultZone) {
        SHAPE.check(v);
        Timing timing = readTiming(v);
        CalendarRule rule = CalendarRule.read(v, timing);
        Schedule schedule = new Schedule(
                timing,
                ZONE.or(v, defaultZone),
                ZONE.in(v).isPresent() || timing instanceof Timing.ByCron || rule != null,
                START.orNull(v),
                END.orNull(v),
                JITTER.from(v),
                rule);
        schedule.check(v);
        return schedule;
    }

    private static Timing readTiming(Value v) {
        List<String> given =
                KINDS.stream().filter(kind -> v.get(kind).isPresent()).toList();
        if (given.size() != 1) {
            throw v.invalid(
                    given.isEmpty()
                            ? Phrase.of("schedule.noKind", Phrase.either(KINDS))
                            : Phrase.of(
                                    "schedule.manyKinds",
                                    Phrase.either(KINDS),
                                    Phrase.listing(given.subList(0, given.size() - 1)),
                                    given.get(given.size() - 1)));
        }

        return switch (given.get(0)) {
            case "cron" -> CRON.from(v);
            case "every" -> new Timing.Every(EVERY.from(v));
            case "delay" -> new Timing.Delay(DELAY.from(v));
            default -> new Timing.At(AT.from(v));
        };
    }

    private static Timing readCron(String text) {
        String expression = CronSyntax.tidy(text);
        Cron.of(expression);
        return new Timing.ByCron(expression);
    }

    private void check(Value v) {
        if (timing instanceof Timing.At && (start != null || end != null)) {
            throw v.get(start != null ? "start" : "end").invalid(Phrase.of("schedule.notWithAt"));
        }
        if (start != null && end != null && end.isBefore(start)) {
            throw v.get("end").invalid(Phrase.of("schedule.endBeforeStart", start, end));
        }
        if (timing instanceof Timing.Every every && jitter.compareTo(every.period()) > 0) {
            throw v.get("jitter").expected(Phrase.of("schedule.withinInterval", Durations.format(every.period())));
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
