package io.carillon.engine;

import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.testing.ApiClient;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Handlers that note every start, and that end when the test lets them. */
final class Probe {
    record Start(
            String executor,
            long runId,
            long jobId,
            Instant scheduledAt,
            Instant at,
            int shard,
            int shards,
            int attempt,
            String param,
            String parentMessage) {}

    private final List<Start> starts = new CopyOnWriteArrayList<>();
    private final Map<Long, Promise<Void>> gates = new ConcurrentHashMap<>();

    /** {@code note} ends at once, {@code gate} on {@link #open} or a kill, {@code stubborn} on {@link #open} alone. */
    Consumer<ExecutorVerticle> handlers() {
        return executor -> executor.handler("note", run -> Future.succeededFuture(note(executor, run)))
                .handler("flaky", run -> {
                    String message = note(executor, run);
                    return run.attempt() == 1 && run.shardIndex() == 1
                            ? Future.failedFuture("not yet")
                            : Future.succeededFuture(message);
                })
                .handler("gate", run -> {
                    run.onCancel(() -> open(run.id()));
                    note(executor, run);
                    return gate(run.id()).future();
                })
                .handler("stubborn", run -> {
                    note(executor, run);
                    return gate(run.id()).future();
                });
    }

    List<Start> of(long jobId) {
        return starts.stream().filter(start -> start.jobId() == jobId).toList();
    }

    List<Start> await(long jobId, int count) {
        return ApiClient.await(() -> of(jobId), seen -> seen.size() >= count);
    }

    void open(long runId) {
        gate(runId).tryComplete();
    }

    private Promise<Void> gate(long runId) {
        return gates.computeIfAbsent(runId, id -> Promise.promise());
    }

    private String note(ExecutorVerticle executor, RunContext run) {
        starts.add(new Start(
                executor.address(),
                run.id(),
                run.jobId(),
                run.scheduledAt(),
                Instant.now(),
                run.shardIndex(),
                run.shardTotal(),
                run.attempt(),
                run.jobParam(),
                run.parentMessage()));
        return "shard " + run.shardIndex();
    }
}
