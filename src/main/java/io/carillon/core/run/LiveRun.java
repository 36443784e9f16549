package io.carillon.core.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Shard;
import io.carillon.core.group.ExecutorId;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run that has not ended, as its row stood when it was read or written.
 *
 * @param executor the only executor that may have been sent this run; null if none can have it
 * @param route rises with every change of {@code executor}
 * @param stop the reason, set once somebody has asked for the run to stop
 */
public record LiveRun(
        long id,
        Fire fire,
        Shard shard,
        int attempt,
        Instant dueAt,
        RunState state,
        @Nullable ExecutorId executor,
        int route,
        @Nullable Phrase stop) {

    public static LiveRun unrouted(long id, Fire fire, Shard shard, int attempt, Instant dueAt) {
        return new LiveRun(id, fire, shard, attempt, dueAt, RunState.SCHEDULED, null, 0, null);
    }

    public long jobId() {
        return fire.jobId();
    }

    public LiveRun routedTo(@Nullable ExecutorId target, RunState newState) {
        return new LiveRun(id, fire, shard, attempt, dueAt, newState, target, route + 1, stop);
    }

    /** In English, as executors are told it. */
    public @Nullable String stopReason() {
        return stop == null ? null : Reasons.text(stop);
    }

    public LiveRun stopping(@Nullable Phrase reason) {
        return new LiveRun(id, fire, shard, attempt, dueAt, RunState.STOPPING, executor, route, reason);
    }

    public LiveRun as(Shard part) {
        return new LiveRun(id, fire, part, attempt, dueAt, state, executor, route, stop);
    }

    /** The fires of these runs, each once. Equality would not do, since each item of a fan-out has a detail of its own. */
    public static List<Fire> fires(Stream<LiveRun> runs) {
        Map<Long, Fire> byId = new LinkedHashMap<>();
        runs.forEach(run -> byId.putIfAbsent(run.fire().id(), run.fire()));
        return List.copyOf(byId.values());
    }
}
