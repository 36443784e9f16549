package io.carillon.core.job;

import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.object;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Further attempts at a shard that failed, timed out or was lost. The wait doubles up to {@code maxBackoff}. */
public record Retry(int max, Duration backoff, Duration maxBackoff) {
    public static final Retry NONE = new Retry(0, Duration.ofSeconds(10), Duration.ofHours(1));
    private static final int MAX_ATTEMPTS = 1000;
    private static final double JITTER = 0.2;

    private static final Shape SHAPE = new Shape("Retry");
    private static final Field<Integer> MAX = SHAPE.required("max", integer(0, MAX_ATTEMPTS), "Further attempts");
    private static final Field<Duration> BACKOFF =
            SHAPE.optional("backoff", duration(Duration.ZERO), NONE.backoff, "The first wait");
    private static final Field<Duration> MAX_BACKOFF = SHAPE.optional(
            "maxBackoff", duration(Duration.ZERO), "The longest wait. By default 1h, or backoff if that is longer");
    static final FieldType<Retry> TYPE = object(SHAPE, Retry::read, Retry::toMap);

    static Retry read(Value retry) {
        Duration backoff = BACKOFF.from(retry);
        Duration ceiling = backoff.compareTo(NONE.maxBackoff) > 0 ? backoff : NONE.maxBackoff;
        return new Retry(
                MAX.from(retry),
                backoff,
                MAX_BACKOFF.in(retry).or(ceiling, given -> given.duration(backoff, Durations.LONGEST)));
    }

    Map<String, Object> toMap() {
        Map<String, Object> retry = new TreeMap<>();
        MAX.put(retry, max);
        BACKOFF.put(retry, backoff);
        MAX_BACKOFF.put(retry, maxBackoff);
        return retry;
    }

    /** The wait after the given attempt. {@code chance}, in [0, 1), lengthens it by up to a fifth. */
    public Duration waitAfter(int attempt, double chance) {
        double doubled = Math.min(Math.scalb((double) backoff.toMillis(), attempt - 1), (double) maxBackoff.toMillis());
        return Duration.ofMillis((long) (doubled * (1 + JITTER * chance)));
    }
}
