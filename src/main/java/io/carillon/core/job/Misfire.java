package io.carillon.core.job;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.integer;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.Missed;
import io.carillon.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happens to the instants that an outage, a hold or a maintenance window passed.
 *
 * @param catchUpLimit how many of the newest {@code catch_up} runs
 * @param tooLate how old the last missed instant may be for {@code fire_once} to run it still
 */
public record Misfire(
        Policy policy, int catchUpLimit, @Nullable Duration tooLate) {
    public static final int MAX_CATCH_UP = 100_000;

    public static final Shape SHAPE = new Shape("Misfire");
    private static final Field<Policy> POLICY = SHAPE.optional(
            "misfire",
            choice(Policy.class),
            Policy.FIRE_ONCE,
            "For instants missed in an outage, a hold or a maintenance window");
    private static final Field<Integer> CATCH_UP_LIMIT = SHAPE.optional(
            "catchUpLimit", integer(1, MAX_CATCH_UP), 1000, "How many of the newest missed instants catch_up runs");
    private static final Field<Duration> TOO_LATE = SHAPE.optional(
            "tooLate", duration(Duration.ofSeconds(1)), "How old a missed instant may be for fire_once to run it");

    public static final List<String> FIELDS = SHAPE.names();
    public static final Misfire DEFAULT = read(Value.of(Map.of()));

    /** The code of the reason of every record that this policy makes. */
    public static final String MISSED = "flow.missed";

    public enum Policy {
        FIRE_ONCE,
        SKIP,
        CATCH_UP
    }

    public static Misfire read(Value job) {
        return new Misfire(POLICY.from(job), CATCH_UP_LIMIT.from(job), TOO_LATE.orNull(job));
    }

    public void writeTo(Map<String, Object> job) {
        POLICY.put(job, policy);
        CATCH_UP_LIMIT.put(job, catchUpLimit);
        TOO_LATE.put(job, tooLate);
    }

    /** Splits the instants in {@code [first, before)} into those passed over and those that still run. */
    public Missed split(Timetable timetable, Instant first, Instant before, Instant now) {
        Missed missed = timetable.missed(first, before, kept());
        Instant last = missed.firstKept();
        return last != null && isTooLate(last, now) ? timetable.missed(first, before, 0) : missed;
    }

    /** Whether a missed instant is passed over for its age alone. */
    public boolean isTooLate(Instant missed, Instant now) {
        return policy == Policy.FIRE_ONCE
                && tooLate != null
                && missed.plus(tooLate).isBefore(now);
    }

    public Phrase reason() {
        return Phrase.of("flow.missed", rule());
    }

    /** Why the policy passes an instant over. */
    public Phrase rule() {
        return switch (policy) {
            case SKIP -> Phrase.of("flow.misfireSkips");
            case CATCH_UP -> Phrase.of("flow.catchesUpNewest", catchUpLimit);
            case FIRE_ONCE ->
                tooLate == null
                        ? Phrase.of("flow.firesOnce")
                        : Phrase.of("flow.firesOnceUnlessOld", Durations.format(tooLate));
        };
    }

    /** How many of the newest missed instants run. */
    public int kept() {
        return switch (policy) {
            case SKIP -> 0;
            case FIRE_ONCE -> 1;
            case CATCH_UP -> catchUpLimit;
        };
    }
}
