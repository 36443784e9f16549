package io.carillon.core.job;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.schedule.Missed;
import io.carillon.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happens to the instants that an outage or a hold passed.
 *
 * @param catchUpLimit how many of the newest {@code catch_up} runs
 * @param tooLate how old the last missed instant may be for {@code fire_once} to run it still
 */
public record Misfire(
        Policy policy, int catchUpLimit, @Nullable Duration tooLate) {
    public static final Misfire DEFAULT = new Misfire(Policy.FIRE_ONCE, 1000, null);
    public static final List<String> FIELDS = List.of("misfire", "catchUpLimit", "tooLate");
    public static final int MAX_CATCH_UP = 100_000;

    /** Starts the reason of every record that this policy makes. */
    public static final String REASON = "Missed while no scheduler node was firing";

    public enum Policy {
        FIRE_ONCE,
        SKIP,
        CATCH_UP
    }

    public static Misfire read(Value job) {
        return new Misfire(
                job.get("misfire").or(DEFAULT.policy, v -> v.choice(Policy.class)),
                job.get("catchUpLimit").or(DEFAULT.catchUpLimit, v -> v.integer(1, MAX_CATCH_UP)),
                job.get("tooLate").orNull(v -> v.duration(Duration.ofSeconds(1), JobSpec.LONGEST)));
    }

    public void writeTo(Map<String, Object> job) {
        job.put("misfire", Words.of(policy));
        job.put("catchUpLimit", catchUpLimit);
        if (tooLate != null) {
            job.put("tooLate", Durations.format(tooLate));
        }
    }

    /** Splits the instants in {@code [first, before)} into those passed over and those that still run. */
    public Missed split(Timetable timetable, Instant first, Instant before, Instant now) {
        Missed missed = timetable.missed(first, before, kept());
        Instant last = missed.firstKept();
        boolean stale = policy == Policy.FIRE_ONCE
                && tooLate != null
                && last != null
                && last.plus(tooLate).isBefore(now);
        return stale ? timetable.missed(first, before, 0) : missed;
    }

    public String reason() {
        return REASON + "; "
                + switch (policy) {
                    case SKIP -> "misfire is skip";
                    case CATCH_UP -> "catch_up runs only the newest " + catchUpLimit;
                    case FIRE_ONCE ->
                        "fire_once runs only the last missed instant"
                                + (tooLate == null ? "" : ", if it is at most " + Durations.format(tooLate) + " old");
                };
    }

    private int kept() {
        return switch (policy) {
            case SKIP -> 0;
            case FIRE_ONCE -> 1;
            case CATCH_UP -> catchUpLimit;
        };
    }
}
