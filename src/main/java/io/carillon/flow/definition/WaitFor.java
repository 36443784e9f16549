package io.carillon.flow.definition;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a step waits for, holding no executor: exactly one of an event, another flow's success and a time of day.
 *
 * @param flow {@code name} or {@code group/name}
 * @param offset from this flow run's business date to the other flow's
 * @param timeout how long it waits before it fails
 */
public record WaitFor(
        @Nullable String event,
        @Nullable String flow,
        BusinessDateRule offset,
        @Nullable LocalTime time,
        @Nullable Duration timeout) {
    public static final int MAX_EVENT_NAME = 100;

    private static final Shape SHAPE = new Shape("WaitFor").exactlyOneOf("event", "flow", "time");
    private static final Field<String> EVENT = SHAPE.optional(
            "event", FieldType.line(MAX_EVENT_NAME), "An event of the flow's group, for the run's business date");
    private static final Field<String> FLOW = SHAPE.optional(
            "flow",
            FieldType.line(FlowStep.MAX_REFERENCE),
            "name or group/name: its success for the run's business date, plus days or workingDays");
    private static final Field<LocalTime> TIME = SHAPE.optional(
            "time",
            FieldType.text(8, WaitFor::timeOfDay),
            "Such as 01:00: the first such time in the flow's zone at or after the run's scheduled instant");
    private static final Field<Duration> TIMEOUT = SHAPE.optional(
            "timeout", FieldType.duration(Duration.ofMillis(1)), "How long the step waits before it fails");
    static final FieldType<WaitFor> TYPE =
            FieldType.object(SHAPE.including(BusinessDateRule.OFFSET), WaitFor::read, WaitFor::toMap);

    private static WaitFor read(Value wait) {
        WaitFor read = new WaitFor(
                EVENT.orNull(wait),
                FLOW.orNull(wait),
                BusinessDateRule.readOffset(wait),
                TIME.orNull(wait),
                TIMEOUT.orNull(wait));
        if (Stream.of(read.event, read.flow, read.time).filter(Objects::nonNull).count() != 1) {
            throw wait.invalid(Phrase.of("flow.oneWait"));
        }
        if (read.flow == null && !read.offset.equals(BusinessDateRule.SAME_DAY)) {
            throw wait.get(read.offset.days() == 0 ? "workingDays" : "days")
                    .invalid(Phrase.of("flow.onlyWith", "flow"));
        }
        return read;
    }

    Map<String, Object> toMap() {
        Map<String, Object> wait = new LinkedHashMap<>();
        EVENT.put(wait, event);
        FLOW.put(wait, flow);
        wait.putAll(offset.toMap());
        TIME.put(wait, time);
        TIMEOUT.put(wait, timeout);
        return wait;
    }

    /** The first instant at or after {@code start} at which the zone's clocks show the time; null for other waits. */
    public @Nullable Instant until(Instant start, ZoneId zone) {
        if (time == null) {
            return null;
        }
        LocalDate day = LocalDate.ofInstant(start, zone);
        ZonedDateTime today = ZonedDateTime.of(day, time, zone);
        return Stream.of(today, today.withLaterOffsetAtOverlap(), ZonedDateTime.of(day.plusDays(1), time, zone))
                .map(ZonedDateTime::toInstant)
                .filter(at -> !at.isBefore(start))
                .findFirst()
                .orElseThrow();
    }

    WaitFor withFlow(@Nullable String reference) {
        return flow == null ? this : new WaitFor(event, reference, offset, time, timeout);
    }

    private static LocalTime timeOfDay(Value time) {
        if (!(time.raw() instanceof Number) && time.line(20).matches("([01]\\d|2[0-3])(:[0-5]\\d){1,2}")) {
            return LocalTime.parse(time.line(20));
        }
        throw time.expected(Phrase.of("flow.aTimeOfDay"));
    }
}
