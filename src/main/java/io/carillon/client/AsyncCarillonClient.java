package io.carillon.client;

import io.carillon.client.impl.CurrentTrace;
import io.carillon.client.impl.JobPaths;
import io.carillon.client.impl.NodeCalls;
import io.carillon.client.impl.Replies;
import io.carillon.client.impl.TaskBatcher;
import io.carillon.input.Value;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@link CarillonClient}, for callers that must not block. A future fails with {@link CarillonException}.
 * It completes on one of the client's threads, so hand slow work that follows it to an executor.
 */
public final class AsyncCarillonClient {
    private static final int THREADS = 16;
    private static final Duration APPLY_TIMEOUT = Duration.ofMinutes(2);
    private static final long FIRST_PAUSE_MS = 20;
    private static final long LONGEST_PAUSE_MS = 1000;

    private final NodeCalls calls;
    private final JobPaths paths;
    private final TaskBatcher tasks;
    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(THREADS, THREADS, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(work, "carillon-client");
                thread.setDaemon(true);
                return thread;
            });

    AsyncCarillonClient(NodeCalls calls, JobPaths paths) {
        this.calls = calls;
        this.paths = paths;
        tasks = new TaskBatcher(paths, threads);
        threads.allowCoreThreadTimeOut(true);
    }

    public CompletableFuture<TaskStatus> schedule(String job, TaskRequest task) {
        return tasks.add(job, task);
    }

    public CompletableFuture<List<TaskStatus>> scheduleAll(String job, List<TaskRequest> batch) {
        List<TaskRequest> own = List.copyOf(batch);
        String traceparent = CurrentTrace.traceparent();
        return CompletableFuture.supplyAsync(() -> tasks.send(job, own, traceparent), threads);
    }

    public CompletableFuture<Optional<TaskStatus>> task(String job, String key) {
        return byKey("GET", job, key);
    }

    public CompletableFuture<Optional<TaskStatus>> cancel(String job, String key) {
        return byKey("DELETE", job, key);
    }

    public CompletableFuture<Long> trigger(String job, TriggerRequest request) {
        return about("job", job, "POST", "/trigger", request.body()).thenApply(made -> Replies.id(made, "fireId"));
    }

    public CompletableFuture<FireStatus> fire(long id) {
        return call(ApiRequest.get("fires/" + id)).thenApply(Replies::fire);
    }

    public CompletableFuture<FireStatus> awaitFire(long id, Duration atMost) {
        return poll(() -> fire(id), System.nanoTime() + atMost.toNanos(), FIRST_PAUSE_MS);
    }

    public CompletableFuture<Long> triggerFlow(String flow, TriggerRequest request) {
        return about("flow", flow, "POST", "/trigger", request.body()).thenApply(made -> Replies.id(made, "flowRunId"));
    }

    public CompletableFuture<FireStatus> flowRun(long id) {
        return call(ApiRequest.get("flow-runs/" + id)).thenApply(Replies::fire);
    }

    public CompletableFuture<FireStatus> awaitFlowRun(long id, Duration atMost) {
        return poll(() -> flowRun(id), System.nanoTime() + atMost.toNanos(), FIRST_PAUSE_MS);
    }

    public CompletableFuture<Void> postEvent(String group, String name, LocalDate businessDate, String message) {
        return done(call(ApiRequest.change(
                        "POST",
                        "groups/" + ApiRequest.segment(group) + "/events",
                        Map.of("name", name, "businessDate", businessDate.toString(), "message", message))
                .resendable()));
    }

    public CompletableFuture<Void> pause(String job) {
        return done(about("job", job, "POST", "/pause", Map.of()));
    }

    public CompletableFuture<Void> resume(String job) {
        return done(about("job", job, "POST", "/resume", Map.of()));
    }

    public CompletableFuture<Void> pauseFlow(String flow) {
        return done(about("flow", flow, "POST", "/pause", Map.of()));
    }

    public CompletableFuture<Void> resumeFlow(String flow) {
        return done(about("flow", flow, "POST", "/resume", Map.of()));
    }

    public CompletableFuture<ApplyResult> apply(Map<String, ?> file, @Nullable String source, ApplyOption... options) {
        List<ApplyOption> chosen = List.of(options);
        String path = "apply?dryRun=" + chosen.contains(ApplyOption.DRY_RUN) + "&prune="
                + chosen.contains(ApplyOption.PRUNE) + "&takeOver=" + chosen.contains(ApplyOption.TAKE_OVER)
                + (source == null ? "" : "&source=" + ApiRequest.escape(source));
        return call(ApiRequest.change("POST", path, file).resendable().withTimeout(APPLY_TIMEOUT))
                .thenApply(Replies::applied);
    }

    public CompletableFuture<Map<String, Object>> call(ApiRequest request) {
        return CompletableFuture.supplyAsync(() -> calls.call(request), threads);
    }

    void close(Duration patience) {
        threads.shutdown();
        try {
            threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private CompletableFuture<Map<String, Object>> about(
            String kind, String reference, String method, String rest, @Nullable Object body) {
        return CompletableFuture.supplyAsync(
                () -> paths.call(
                        kind,
                        reference,
                        path -> ApiRequest.change(method, path + rest, body).resendable()),
                threads);
    }

    /** A missing job is a failure, and only a missing task is an empty answer. */
    private CompletableFuture<Optional<TaskStatus>> byKey(String method, String job, String key) {
        return about("job", job, method, "/tasks/" + ApiRequest.segment(key), null)
                .thenApply(task -> Optional.of(Replies.task(Value.of(task))))
                .exceptionallyCompose(failure -> failure.getCause() instanceof CarillonException refusal
                                && refusal.status() == 404
                                && refusal.field().equals("key")
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : CompletableFuture.failedFuture(failure));
    }

    /** Holds no thread between two looks. */
    private static CompletableFuture<FireStatus> poll(
            Supplier<CompletableFuture<FireStatus>> look, long deadline, long pause) {
        return look.get().thenCompose(status -> {
            long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            if (status.hasEnded() || left <= 0) {
                return CompletableFuture.completedFuture(status);
            }
            return new CompletableFuture<FireStatus>()
                    .completeOnTimeout(status, Math.min(pause, left), TimeUnit.MILLISECONDS)
                    .thenCompose(waited -> poll(look, deadline, Math.min(LONGEST_PAUSE_MS, 2 * pause)));
        });
    }

    private static CompletableFuture<Void> done(CompletableFuture<?> call) {
        return call.thenAccept(reply -> {});
    }
}
