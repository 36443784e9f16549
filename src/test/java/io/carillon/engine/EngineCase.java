package io.carillon.engine;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A node, and a group {@code g} of two executors with the {@link Probe}'s handlers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EngineCase {
    final Probe probe = new Probe();
    TestNode node;
    ApiClient api;

    /** In routing order. */
    List<String> addresses;

    @BeforeAll
    void startNode() {
        node = TestNode.start();
        api = node.api();
        addresses = Stream.generate(() -> node.executor("g", probe.handlers()).address())
                .limit(2)
                .sorted()
                .toList();
        long warmUp = job("handler: note, route: broadcast");
        ApiClient.await(
                () -> api.awaitFire(api.trigger(warmUp), "succeeded")
                        .getJsonArray("runs")
                        .size(),
                shards -> shards == 2);
    }

    @AfterAll
    void stopNode() {
        node.close();
    }

    long job(String settings) {
        return job("g", settings);
    }

    long job(String group, String settings) {
        return api.createJob(group, "job-" + UUID.randomUUID(), settings);
    }

    void pause(long jobId) {
        api.post("jobs/" + jobId + "/pause").expect(200);
    }

    JsonObject awaitRun(long runId, String state) {
        return ApiClient.await(
                () -> api.get("runs/" + runId).expect(200).json(),
                run -> run.getString("state").equals(state));
    }

    List<JsonObject> runsOf(long fireId, String state) {
        return ApiReply.objects(api.awaitFire(fireId, state).getJsonArray("runs"));
    }
}
