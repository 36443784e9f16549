package io.carillon.core.job;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.object;
import static io.carillon.input.FieldType.text;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who is told when a job goes wrong, and of what. A field that a job leaves out is its group's.
 *
 * @param deadline how soon after each scheduled instant a success must follow
 * @param successEvery the longest time without a success
 */
public record AlertRules(
        @Nullable List<String> channels,
        @Nullable List<String> emails,
        @Nullable List<Event> events,
        @Nullable Duration runningLongerThan,
        @Nullable Duration deadline,
        @Nullable Duration successEvery,
        @Nullable Duration summaryEvery) {
    public static final AlertRules NONE = new AlertRules(null, null, null, null, null, null, null);

    private static final int MAX_RECIPIENTS = 50;
    private static final Duration USUAL_SUMMARY = Duration.ofMinutes(15);

    private static final FieldType<Duration> TIME = duration(Duration.ofSeconds(1));
    private static final Shape SHAPE = new Shape("AlertRules");
    private static final Field<List<String>> CHANNELS =
            SHAPE.optional("channels", text(64, Recipients::channelName).distinctList(MAX_RECIPIENTS), "");
    private static final Field<List<String>> EMAILS =
            SHAPE.optional("emails", text(254, Recipients::email).distinctList(MAX_RECIPIENTS), "");
    private static final Field<List<Event>> EVENTS = SHAPE.optional(
            "events", choice(Event.class).distinctList(MAX_RECIPIENTS), "What is told. By default everything");
    private static final Field<Duration> RUNNING_LONGER_THAN = SHAPE.optional("runningLongerThan", TIME, "");
    private static final Field<Duration> DEADLINE =
            SHAPE.optional("deadline", TIME, "How soon after each scheduled instant a success must follow");
    private static final Field<Duration> SUCCESS_EVERY =
            SHAPE.optional("successEvery", TIME, "The longest time without a success");
    private static final Field<Duration> SUMMARY_EVERY =
            SHAPE.optional("summaryEvery", TIME, "How long an alert that has been told stays quiet");
    public static final FieldType<AlertRules> TYPE = object(SHAPE, AlertRules::read, AlertRules::toMap);

    /** What can be told. All but {@code RECOVERY} are also the kinds of alert. */
    public enum Event {
        FAILURE,
        MISFIRE,
        TOO_LONG,
        DEADLINE,
        NO_EXECUTOR,
        APPROVAL,
        AT_RISK,
        CALENDAR,
        CLOCK,
        RESTORE,
        RECOVERY;

        /** Whether the end of such an alert is news. A long run that ends, or a run after a misfire, is not. */
        public boolean recovers() {
            return this == FAILURE || this == DEADLINE || this == NO_EXECUTOR || isOfInstallation();
        }

        /** Whether such an alert stands for a condition that lasts, and ends only with it. */
        public boolean lasts() {
            return this == TOO_LONG || this == NO_EXECUTOR || this == APPROVAL || this == CALENDAR;
        }

        /** Whether it concerns every group, and so goes to every channel whatever the rules say. */
        public boolean isOfInstallation() {
            return this == CLOCK || this == RESTORE;
        }
    }

    /** When a success is needed, and what to say if none comes. */
    public record Due(Instant at, Phrase reason) {}

    public static AlertRules read(Value alerts) {
        SHAPE.check(alerts);
        return new AlertRules(
                CHANNELS.orNull(alerts),
                EMAILS.orNull(alerts),
                EVENTS.orNull(alerts),
                RUNNING_LONGER_THAN.orNull(alerts),
                DEADLINE.orNull(alerts),
                SUCCESS_EVERY.orNull(alerts),
                SUMMARY_EVERY.orNull(alerts));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> rules = new LinkedHashMap<>();
        CHANNELS.put(rules, channels);
        EMAILS.put(rules, emails);
        EVENTS.put(rules, events);
        RUNNING_LONGER_THAN.put(rules, runningLongerThan);
        DEADLINE.put(rules, deadline);
        SUCCESS_EVERY.put(rules, successEvery);
        SUMMARY_EVERY.put(rules, summaryEvery);
        return rules;
    }

    public boolean tells(Event event) {
        return events == null || events.contains(event);
    }

    /** How long an alert that has been told stays quiet. */
    public Duration quietTime() {
        return Objects.requireNonNullElse(summaryEvery, USUAL_SUMMARY);
    }

    /** The first deadline after {@code judgedAt} that the success at {@code succeededAt} does not meet. */
    public @Nullable Due nextDue(@Nullable Timetable timetable, Instant succeededAt, Instant judgedAt) {
        Due due = null;
        if (deadline != null && timetable != null) {
            Instant instant = timetable.next(later(succeededAt, judgedAt.minus(deadline)));
            if (instant != null) {
                due = new Due(
                        instant.plus(deadline),
                        Phrase.of("alert.noSuccessWithin", Durations.format(deadline), timetable.shown(instant)));
            }
        }
        if (successEvery != null) {
            Instant at = later(succeededAt, judgedAt).plus(successEvery);
            if (due == null || at.isBefore(due.at())) {
                due = new Due(at, Phrase.of("alert.noSuccessFor", Durations.format(successEvery)));
            }
        }
        return due;
    }

    private static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }
}
