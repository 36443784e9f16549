package io.carillon.bench;

import static io.carillon.bench.ApiTimings.BULK;
import static io.carillon.bench.ApiTimings.CALL;

import io.carillon.bench.Stopwatch.Target;
import io.carillon.client.CarillonClient;
import io.carillon.client.FireStatus;
import io.carillon.client.TaskRequest;
import io.carillon.client.TriggerRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The Java client, on the jobs and flows that the API's timings have made. */
final class ClientTimings {
    private static final Duration LATER = Duration.ofHours(2);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int TASKS = 1000;
    private static final int JOBS = 100;

    private final Estate estate;
    private final Stopwatch watch;
    private final CarillonClient client;

    private ClientTimings(Estate estate, Stopwatch watch, CarillonClient client) {
        this.estate = estate;
        this.watch = watch;
        this.client = client;
    }

    static void measure(Estate estate, Stopwatch watch) {
        try (CarillonClient client = new CarillonClient(estate.api.base(), estate.api.token())) {
            ClientTimings timings = new ClientTimings(estate, watch, client);
            timings.tasks();
            timings.work();
            timings.apply();
        }
    }

    private void tasks() {
        String job = estate.nightGroup + "/expire";
        watch.repeated(
                "Client: schedule, read or cancel a task",
                CALL,
                () -> client.schedule(job, TaskRequest.in("order-0-2", LATER)),
                () -> client.task(job, "order-0-2"),
                () -> client.cancel(job, "order-0-2"));
        watch.note(
                "Client: schedule 1,000 tasks, together or each by itself",
                Target.growing(300),
                Time.millisOf(() -> client.scheduleAll(job, requests("batch-"))),
                Time.millisOf(() -> requests("single-").stream()
                        .map(task -> client.async().schedule(job, task))
                        .toList()
                        .forEach(CompletableFuture::join)));
    }

    private List<TaskRequest> requests(String prefix) {
        return IntStream.range(0, TASKS * estate.scale)
                .mapToObj(number -> TaskRequest.in(prefix + number, LATER))
                .toList();
    }

    private void work() {
        String job = estate.group + "/job-1";
        watch.repeated(
                "Client: pause, resume, post an event, or await a trigger",
                CALL,
                () -> client.pause(job),
                () -> client.resume(job),
                () -> client.postEvent(estate.nightGroup, "at-" + Time.micros(), estate.today, ""),
                () -> require(client.awaitFire(client.trigger(job, TriggerRequest.NOW), PATIENCE)));
        watch.once(
                "Client: trigger and await a flow of 20 steps",
                BULK,
                () -> require(client.awaitFlowRun(
                        client.triggerFlow(estate.group + "/end-of-day", TriggerRequest.NOW), PATIENCE)));
    }

    private void apply() {
        List<Map<String, String>> jobs = IntStream.range(0, JOBS * estate.scale)
                .mapToObj(number ->
                        Map.of("group", estate.named("team-1"), "name", "job-" + number, "handler", "${var:handler}"))
                .toList();
        Runnable apply = () -> client.apply(Map.of("variables", Map.of("handler", "settle"), "jobs", jobs), "bench");
        watch.note(
                "Client: apply 100 jobs with variables and a source, or again",
                Target.growing(300),
                Time.millisOf(apply),
                Time.millisOf(apply));
    }

    private static void require(FireStatus ended) {
        if (!ended.succeeded()) {
            throw new IllegalStateException("Expected a success: " + ended);
        }
    }
}
