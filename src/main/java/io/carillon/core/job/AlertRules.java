package io.carillon.core.job;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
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

    /** What can be told. All but {@code RECOVERY} are also the kinds of alert. */
    public enum Event {
        FAILURE,
        MISFIRE,
        TOO_LONG,
        DEADLINE,
        NO_EXECUTOR,
        APPROVAL,
        RECOVERY;

        /** Whether the end of such an alert is news. A long run that ends, or a run after a misfire, is not. */
        public boolean recovers() {
            return this == FAILURE || this == DEADLINE || this == NO_EXECUTOR;
        }

        /** Whether such an alert stands for a condition that lasts, and ends only with it. */
        public boolean lasts() {
            return this == TOO_LONG || this == NO_EXECUTOR || this == APPROVAL;
        }
    }

    /** When a success is needed, and what to say if none comes. */
    public record Due(Instant at, String reason) {}

    public static AlertRules read(Value alerts) {
        alerts.object("channels", "emails", "events", "runningLongerThan", "deadline", "successEvery", "summaryEvery");
        return new AlertRules(
                distinct(alerts.get("channels"), Recipients::channelName),
                distinct(alerts.get("emails"), Recipients::email),
                distinct(alerts.get("events"), event -> event.choice(Event.class)),
                time(alerts.get("runningLongerThan")),
                time(alerts.get("deadline")),
                time(alerts.get("successEvery")),
                time(alerts.get("summaryEvery")));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> rules = new LinkedHashMap<>();
        put(rules, "channels", channels, names -> names);
        put(rules, "emails", emails, addresses -> addresses);
        put(rules, "events", events, chosen -> chosen.stream().map(Words::of).toList());
        put(rules, "runningLongerThan", runningLongerThan, Durations::format);
        put(rules, "deadline", deadline, Durations::format);
        put(rules, "successEvery", successEvery, Durations::format);
        put(rules, "summaryEvery", summaryEvery, Durations::format);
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
                        "No success within " + Durations.format(deadline) + " of the fire due at " + instant);
            }
        }
        if (successEvery != null) {
            Instant at = later(succeededAt, judgedAt).plus(successEvery);
            if (due == null || at.isBefore(due.at())) {
                due = new Due(at, "No success for " + Durations.format(successEvery));
            }
        }
        return due;
    }

    private static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    private static <T> @Nullable List<T> distinct(Value list, Function<Value, T> read) {
        return list.orNull(
                items -> items.list(MAX_RECIPIENTS, read).stream().distinct().toList());
    }

    private static @Nullable Duration time(Value value) {
        return value.orNull(time -> time.duration(Duration.ofSeconds(1), JobSpec.LONGEST));
    }

    private static <T> void put(Map<String, Object> rules, String field, @Nullable T value, Function<T, Object> write) {
        if (value != null) {
            rules.put(field, write.apply(value));
        }
    }
}
