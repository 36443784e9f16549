package io.carillon.group;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Labels, service marks, warnings and rotations, with real executors. */
class FleetTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void anExecutorOutOfServiceFinishesItsRunsAndStaysOutAcrossARestart() {
        int port = FreePort.find();
        CountDownLatch gate = new CountDownLatch(1);
        var first = node.executor(
                "marks",
                options -> options.port(port),
                executor -> executor.blockingHandler("gated", run -> gate.await()));
        long held = api.trigger(api.createJob("marks", "gated", "handler: gated"));
        api.awaitFire(held, "running");
        JsonObject order = JsonObject.of("address", "http://127.0.0.1:" + port);
        api.post("groups/marks/out-of-service", json("address: 'http://127.0.0.1:1'"))
                .problem(400, "address");

        api.post("groups/marks/out-of-service", order.copy().put("reason", "a new disk"))
                .expect(200);

        gate.countDown();
        api.awaitFire(held, "succeeded");
        first.close();
        assertThat(api.get("groups/marks")
                        .json()
                        .getJsonArray("outOfService")
                        .getJsonObject(0)
                        .getString("reason"))
                .isEqualTo("a new disk");
        node.executor("marks", options -> options.port(port), executor -> {});
        assertThat(executors("marks").get(0).getString("status")).isEqualTo("out_of_service");
        assertThat(executors("marks").get(0).getString("noRunsBecause")).endsWith("took it out of service");
        long waiting = api.trigger(api.createJob("marks", "echo", "handler: echo"));
        api.awaitFire(waiting, "waiting");
        assertThat(api.get("overview/attention").text()).contains("\"marks\"");

        api.post("groups/marks/in-service", order).expect(200);

        api.awaitFire(waiting, "succeeded");
        assertThat(api.get("audit").text()).contains("take_out_of_service", "put_in_service");
    }

    @Test
    void aGroupShowsWhatEachExecutorHasAndASaveWarnsOfWhatNoneHas() {
        var east = node.executor("zones", options -> options.labels(Map.of("zone", "east")), executor -> {});
        var plain = node.executor("zones");
        assertThat(executor("zones", east).getMap())
                .containsEntry("labels", Map.of("zone", "east"))
                .containsEntry("load", 0)
                .containsEntry("noRunsBecause", null);

        assertThat(warning("a", "handler: echo, labels: {zone: east}")).isNull();
        assertThat(warning("b", "handler: ecoh")).contains("has the handler \"ecoh\"", "did you mean \"echo\"");
        assertThat(warning("c", "handler: echo, labels: {zone: west}")).contains("labels zone=west");
        assertThat(warning("d", "script: {language: shell, source: ls}")).contains("allows shell scripts");
        assertThat(api.post("apply", json("jobs: [{group: zones, name: e, handler: train}]"))
                        .json()
                        .getJsonArray("notes")
                        .getString(0))
                .startsWith("e: No executor in service has the handler");

        long unreadable = api.trigger(api.createJob("zones", "g", "handler: sleep, param: soon"));
        api.awaitFire(unreadable, "failed");
        assertThat(api.withHeader("Accept-Language", "zh-CN")
                        .get("runs/" + unreadable)
                        .json()
                        .getString("message"))
                .as("an executor's own words follow the reader")
                .contains("整数");

        api.put("groups/zones", JsonObject.of("addresses", List.of(plain.address())))
                .expect(200);
        assertThat(executor("zones", east).getString("status")).isEqualTo("unlisted");
        assertThat(warning("f", "handler: echo, labels: {zone: east}")).contains("labels zone=east");
    }

    @Test
    void anEditOfAnOlderVersionIsRefused() {
        api.createGroup("edited");
        JsonObject read = api.get("groups/edited").json();
        api.put("groups/edited", read.copy().put("title", "first")).expect(200);

        assertThat(api.put("groups/edited", read.put("title", "second")).problem(409, "version"))
                .contains("now at 2");

        assertThat(api.get("groups/edited").json().getString("title")).isEqualTo("first");
        api.put("groups/edited", json("title: third")).expect(200);
    }

    @Test
    void rotatingAgainKeepsTheTokenInUseAndAsksBeforeCuttingAnyoneOff() {
        var old = node.executor("tokens");
        String uncopied = api.post("groups/tokens/token").expect(200).json().getString("token");
        String current = api.post("groups/tokens/token").expect(200).json().getString("token");
        assertThat(List.of(accepted(old.token()), accepted(uncopied), accepted(current)))
                .containsExactly(true, false, true);
        assertThat(executor("tokens", old).getBoolean("previousToken")).isTrue();

        var moved = node.executor("tokens");
        assertThat(executor("tokens", moved).getBoolean("previousToken")).isFalse();
        assertThat(api.post("groups/tokens/token").problem(409, "force")).contains(old.address());
        assertThat(accepted(old.token())).isTrue();

        api.post("groups/tokens/token", json("force: true")).expect(200);
        assertThat(List.of(accepted(old.token()), accepted(current))).containsExactly(false, true);
    }

    private static boolean accepted(String token) {
        return node.api(null)
                        .withHeader(Wire.TOKEN_HEADER, token)
                        .withHeader(Wire.GROUP_HEADER, "tokens")
                        .post(Wire.REPORT, "{}")
                        .json()
                        .getInteger("code")
                == Reply.OK;
    }

    private static String warning(String name, String settings) {
        return api.post("jobs", json(settings).put("group", "zones").put("name", name))
                .expect(201)
                .json()
                .getString("warning");
    }

    private static List<JsonObject> executors(String group) {
        return ApiReply.objects(api.get("groups/" + group).json().getJsonArray("executors"));
    }

    private static JsonObject executor(String group, TestNode.RunningExecutor running) {
        return executors(group).stream()
                .filter(each -> each.getString("address").equals(running.address()))
                .findFirst()
                .orElseThrow();
    }
}
