package io.carillon.core.job;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import java.time.Duration;
import java.util.Map;

/** Further attempts at a shard that failed, timed out or was lost. The wait doubles up to {@code maxBackoff}. */
public record Retry(int max, Duration backoff, Duration maxBackoff) {
    public static final Retry NONE = new Retry(0, Duration.ofSeconds(10), Duration.ofHours(1));
    private static final int MAX_ATTEMPTS = 1000;
    private static final double JITTER = 0.2;

    static Retry read(Value retry) {
        retry.object("max", "backoff", "maxBackoff");
        Duration backoff = retry.get("backoff").or(NONE.backoff, v -> v.duration(Duration.ZERO, JobSpec.LONGEST));
        Duration ceiling = backoff.compareTo(NONE.maxBackoff) > 0 ? backoff : NONE.maxBackoff;
        return new Retry(
                retry.get("max").integer(0, MAX_ATTEMPTS),
                backoff,
                retry.get("maxBackoff").or(ceiling, v -> v.duration(backoff, JobSpec.LONGEST)));
    }

    Map<String, Object> toMap() {
        return Map.of("max", max, "backoff", Durations.format(backoff), "maxBackoff", Durations.format(maxBackoff));
    }

    /** The wait after the given attempt. {@code chance}, in [0, 1), lengthens it by up to a fifth. */
    public Duration waitAfter(int attempt, double chance) {
        double doubled = Math.min(Math.scalb((double) backoff.toMillis(), attempt - 1), (double) maxBackoff.toMillis());
        return Duration.ofMillis((long) (doubled * (1 + JITTER * chance)));
    }
}
