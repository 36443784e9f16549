package io.carillon.engine.dispatch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job is slow while ten of its dispatches within the last minute have each taken over 500 ms. */
final class SlowJobs {
    private static final long SLOW_MS = 500;
    private static final long MINUTE_MS = 60_000;
    private static final int STRIKES = 10;

    private final Map<Long, Deque<Long>> strikes = new HashMap<>();

    void dispatched(long jobId, long tookMillis, long now) {
        if (tookMillis > SLOW_MS) {
            Deque<Long> times = strikes.computeIfAbsent(jobId, id -> new ArrayDeque<>(STRIKES));
            times.add(now);
            if (times.size() > STRIKES) {
                times.remove();
            }
        }
    }

    boolean isSlow(long jobId, long now) {
        return !strikes.isEmpty() && isSlow(strikes.get(jobId), now);
    }

    /** Forgets the jobs with no recent strike, and counts the slow ones. */
    int sweep(long now) {
        strikes.values().removeIf(times -> now - times.getLast() > MINUTE_MS);
        return (int)
                strikes.values().stream().filter(times -> isSlow(times, now)).count();
    }

    private static boolean isSlow(@Nullable Deque<Long> times, long now) {
        return times != null && times.size() == STRIKES && now - times.getFirst() <= MINUTE_MS;
    }
}
