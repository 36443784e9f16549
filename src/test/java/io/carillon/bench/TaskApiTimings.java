package io.carillon.bench;

import static io.carillon.bench.ApiTimings.BULK;
import static io.carillon.bench.ApiTimings.CALL;
import static io.carillon.bench.ApiTimings.LARGE_CALL;

import io.carillon.bench.Stopwatch.Target;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.stream.IntStream;

/** Delayed tasks through the JSON API. */
final class TaskApiTimings {
    private static final int PER_CALL = 10_000;
    private static final int DUE = 1000;
    private static final int FAILING = 100;

    private final Estate estate;
    private final Stopwatch watch;

    TaskApiTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
    }

    /** Gives a job that has pending tasks, for the other interfaces to look at. */
    long measure(LibraryTimings.Runs runs) {
        long job = estate.newJob(estate.nightGroup, "expire", JsonObject.of("handler", "nothing"));
        watch.once(
                "API: submit 10,000 tasks",
                Target.growing(300),
                () -> IntStream.range(0, estate.scale).forEach(call -> submit(job, "order-" + call, PER_CALL, "2h")));
        watch.once("API: submit 1,000 due tasks, until they end", BULK, () -> {
            submit(job, "due", DUE * estate.scale, "0s");
            estate.awaitHistory(job, DUE * estate.scale);
        });
        String tasks = "jobs/" + job + "/tasks";
        String task = tasks + "/order-0-1";
        watch.repeated(
                "API: set, read or cancel one of 10,000 tasks",
                CALL,
                () -> estate.put(task, JsonObject.of("in", "3h")),
                () -> estate.get(task),
                () -> estate.delete(task));
        watch.repeated(
                "API: a page of tasks, by state or prefix",
                CALL,
                estate.reads(
                        tasks,
                        tasks + "?prefix=order-0-99",
                        tasks + "?prefix=nowhere",
                        tasks + "?state=cancelled",
                        tasks + "?state=started",
                        tasks + "?state=failed"));
        watch.repeated("API: count 10,000 tasks", LARGE_CALL, estate.reads("jobs/" + job + "/task-counts"));
        rerun(runs);
        return job;
    }

    private void rerun(LibraryTimings.Runs runs) {
        long job = estate.newJob(runs.group(), "failing-tasks", JsonObject.of("handler", "failing"));
        int count = FAILING * estate.scale;
        Instant from = Instant.now().minusSeconds(60);
        submit(job, "due", count, "0s");
        estate.awaitHistory(job, count);
        watch.once("API: rerun 100 failed tasks, until they end", BULK, () -> {
            estate.post(
                    "runs/rerun",
                    JsonObject.of("job", job, "trigger", "task", "from", "" + from, "to", "" + Instant.now()));
            estate.awaitHistory(job, 2 * count);
        });
    }

    private void submit(long job, String prefix, int count, String delay) {
        estate.api.post(
                "/api/v1/jobs/" + job + "/tasks",
                new JsonArray(IntStream.range(0, count)
                        .mapToObj(number -> JsonObject.of("key", prefix + "-" + number, "in", delay))
                        .toList()));
    }
}
