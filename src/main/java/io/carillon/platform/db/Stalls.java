package io.carillon.platform.db;

import io.carillon.input.InvalidInput;
import io.carillon.input.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notices a kind of work that keeps failing. Kinds are told apart, because on a full disk reads go on succeeding while
 * every insert fails. Times are by {@link System#nanoTime}.
 */
final class Stalls {
    /** A failure that the next try gets over is no stall. */
    private static final long LEAST = Duration.ofSeconds(2).toNanos();

    /** Work that is no longer tried, such as results that now go to another node, must not count for ever. */
    private static final long FORGOTTEN = Duration.ofSeconds(25).toNanos();

    private record Streak(long since, long latest, Throwable cause) {}

    private final Map<Object, Streak> streaks = new ConcurrentHashMap<>();

    void note(Object kind, long startedAt, long endedAt, @Nullable Throwable failure) {
        if (failure == null || failure instanceof Refusal || failure instanceof InvalidInput) {
            streaks.remove(kind);
        } else {
            streaks.merge(
                    kind,
                    new Streak(startedAt, endedAt, failure),
                    (before, next) -> endedAt - before.latest() > FORGOTTEN
                            ? next
                            : new Streak(before.since(), endedAt, failure));
        }
    }

    void forget() {
        streaks.clear();
    }

    /** The latest failure of some stalled kind of work. */
    Optional<Throwable> cause(long now) {
        return streaks.values().stream()
                .filter(streak -> streak.latest() - streak.since() >= LEAST && now - streak.latest() <= FORGOTTEN)
                .map(Streak::cause)
                .findAny();
    }
}
