package io.carillon.task;

import static io.carillon.testing.ApiClient.json;

import io.carillon.client.CarillonClient;
import io.carillon.client.TaskRequest;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** A node with an executor and a client, and ways to look at tasks. */
abstract class TaskCase {
    /** The parameters with which the handler {@code note} was started, and how often. */
    static final Map<String, Integer> STARTS = new ConcurrentHashMap<>();

    static final Map<String, Promise<Void>> GATES = new ConcurrentHashMap<>();
    static TestNode node;
    static ApiClient api;
    static CarillonClient client;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor(
                "shop",
                executor -> executor.handler(
                                "note", run -> Future.succeededFuture(STARTS.merge(run.jobParam(), 1, Integer::sum)))
                        .handler("gate", run -> gate(run.jobParam()).future())
                        .handler(
                                "flaky",
                                run -> STARTS.merge(run.jobParam(), 1, Integer::sum) == 1
                                        ? Future.failedFuture("first")
                                        : Future.succeededFuture()));
        client = new CarillonClient(node.url(), TestNode.ADMIN_TOKEN);
    }

    @AfterAll
    static void stop() {
        client.close();
        node.close();
    }

    static List<TaskRequest> due(int count, String param) {
        return IntStream.range(0, count)
                .mapToObj(i -> TaskRequest.in("k" + i, Duration.ZERO).withParam(param))
                .toList();
    }

    static JsonObject rerun(long job, boolean dryRun) {
        Instant now = Instant.now();
        return api.post(
                        "runs/rerun",
                        json("job: %d, trigger: task, from: '%s', to: '%s', dryRun: %s"
                                .formatted(job, now.minusSeconds(600), now.plusSeconds(600), dryRun)))
                .expect(dryRun ? 200 : 202)
                .json();
    }

    static Promise<Void> gate(String name) {
        return GATES.computeIfAbsent(name, absent -> Promise.promise());
    }

    static JsonObject counts(long job) {
        return api.get("jobs/" + job + "/task-counts").json();
    }

    /** One to a page, so that each cursor is tried. */
    static List<String> keys(long job, String query) {
        List<String> keys = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            ApiReply page =
                    api.get("jobs/" + job + "/tasks?limit=1&cursor=" + cursor + (query.isEmpty() ? "" : "&" + query));
            page.items().forEach(task -> keys.add(task.getString("key")));
            cursor = page.json().getString("next");
        }
        return keys;
    }
}
