package io.carillon.flow;

import static io.carillon.flow.FlowApi.step;

import io.carillon.executor.RunContext;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One node with an executor and the jobs that the tests of flows share. */
abstract class FlowBank {
    /** The parameters for which {@code work} fails. A shard's is followed by {@code #} and its index. */
    static final Set<String> BROKEN = ConcurrentHashMap.newKeySet();

    static final Map<String, Promise<String>> GATES = new ConcurrentHashMap<>();
    static final Map<String, Integer> SUCCESSES = new ConcurrentHashMap<>();

    @TempDir
    static Path inbox;

    static TestNode node;
    static ApiClient api;
    static FlowApi flows;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        flows = new FlowApi(api, "bank");
        node.executor(
                "bank",
                options -> options.fileFolders(inbox.toString()),
                executor -> executor.handler("work", FlowBank::work)
                        .handler("gate", run -> gate(run.jobParam()).future())
                        .handler(
                                "inputs",
                                run -> Future.succeededFuture(String.join("|", new TreeMap<>(run.inputs()).values())))
                        .handler(
                                "list",
                                run -> Future.succeededFuture(
                                        Json.encode(IntStream.range(0, Integer.parseInt(run.jobParam()))
                                                .mapToObj(i -> "item-" + i)
                                                .toList()))));
        for (String handler : List.of("echo", "work", "gate", "inputs", "list")) {
            api.createJob("bank", handler, "handler: " + handler + ", overlap: allow");
        }
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    static Promise<String> gate(String name) {
        return GATES.computeIfAbsent(name, unused -> Promise.promise());
    }

    static ApiReply post(String event, String date, String message) {
        return api.post("groups/bank/events", JsonObject.of("name", event, "businessDate", date, "message", message));
    }

    static JsonObject awaitStep(long run, String name, Predicate<JsonObject> wanted) {
        return ApiClient.await(() -> step(flows.get(run), name), wanted);
    }

    static long lastFire(JsonObject run, String name) {
        JsonArray ids = step(run, name).getJsonArray("fireIds");
        return ids.getLong(ids.size() - 1);
    }

    private static Future<String> work(RunContext run) {
        String shard = run.jobParam() + "#" + run.shardIndex();
        if (BROKEN.contains(run.jobParam()) || BROKEN.contains(shard)) {
            return Future.failedFuture("broken");
        }
        SUCCESSES.merge(shard, 1, Integer::sum);
        return Future.succeededFuture("did " + run.jobParam());
    }
}
