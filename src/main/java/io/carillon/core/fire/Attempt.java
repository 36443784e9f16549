package io.carillon.core.fire;

import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one run adds to the outcome of its fire. {@code reason} is null unless the message is Carillon's own. */
public record Attempt(
        long runId,
        int shardIndex,
        int number,
        RunState state,
        String message,
        @Nullable Phrase reason) {
    public Attempt(long runId, int shardIndex, int number, RunState state, String message) {
        this(runId, shardIndex, number, state, message, null);
    }

    /** The message, for a reader of any language. */
    public Phrase phrase() {
        return Reasons.phrase(message, reason);
    }

    /** The last attempt at each shard, in shard order. */
    public static List<Attempt> lastOfEachShard(Collection<Attempt> attempts) {
        if (attempts.size() == 1) {
            return List.copyOf(attempts);
        }
        Map<Integer, Attempt> last = new TreeMap<>();
        attempts.forEach(attempt -> last.merge(attempt.shardIndex, attempt, (a, b) -> a.number > b.number ? a : b));
        return List.copyOf(last.values());
    }

    /** Of the last attempts, the one whose state is the fire's: the furthest on of the live ones, else the worst. */
    public static Attempt decisive(List<Attempt> last) {
        return Collections.max(
                last,
                Comparator.comparing((Attempt attempt) -> !attempt.state.isFinal())
                        .thenComparing(Attempt::state));
    }
}
