package io.carillon.flow;

import static io.carillon.flow.FlowApi.states;
import static io.carillon.flow.FlowApi.step;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunContext;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FlowRunTest {
    private static final Map<String, Promise<String>> GATES = new ConcurrentHashMap<>();
    private static final AtomicBoolean BROKEN = new AtomicBoolean();
    private static TestNode node;
    private static ApiClient api;
    private static FlowApi flows;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        flows = new FlowApi(api, "bank");
        node.executor(
                "bank",
                executor -> executor.handler("gate", run -> gate(run.jobParam()).future())
                        .blockingHandler("forever", run -> new CountDownLatch(1).await())
                        .handler(
                                "flaky",
                                run -> BROKEN.get() && run.shardIndex() == 1
                                        ? Future.failedFuture("broken")
                                        : echo(run, "shard " + run.shardIndex()))
                        .handler(
                                "inputs",
                                run -> echo(
                                        run,
                                        run.businessDate() + " " + run.flowParam() + " "
                                                + new TreeMap<>(run.inputs()))));
        for (String handler : List.of("echo", "fail", "gate", "forever", "inputs")) {
            api.createJob("bank", handler, "handler: " + handler + ", overlap: allow");
        }
        api.createJob("bank", "flaky", "handler: flaky, shards: 3");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Future<?> echo(RunContext run, String message) {
        run.result(message);
        return Future.succeededFuture();
    }

    private static Promise<String> gate(String name) {
        return GATES.computeIfAbsent(name, unused -> Promise.promise());
    }

    @Test
    void stepsGetTheDateTheParameterAndEarlierMessages() {
        long flow = flows.create("values", """
                param: 'for ${businessDate:yyyyMMdd}', steps: [
                  {name: a, job: echo, param: '${businessDate-1} ${flowParam}'}, {name: b, job: echo, param: two, after: a},
                  {name: c, job: echo, param: 'got ${message:a}', after: b}, {name: d, job: inputs, after: [b, c]}]""");
        long id = flows.trigger(flow, "businessDate: '2026-01-01', idempotencyKey: k");
        assertThat(flows.get(id).getString("businessDate")).isEqualTo("2026-01-01");
        assertThat(step(flows.awaitState(id, "succeeded"), "d").getString("message"))
                .isEqualTo("2026-01-01 for 20260101 {b=two, c=got 2025-12-31 for 20260101}");
        assertThat(flows.trigger(flow, "idempotencyKey: k")).isEqualTo(id);
        api.awaitFire(id, "succeeded");
    }

    @Test
    void resumeRepeatsOnlyFailedShardsAndRerunRepeatsAll() {
        BROKEN.set(true);
        long id = flows.trigger(
                flows.create(
                        "shards",
                        "steps: [{name: a, job: flaky}, {name: b, job: echo, after: a}, {name: c, job: echo}]"),
                "");
        assertThat(states(flows.awaitState(id, "failed"))).isEqualTo("failed blocked succeeded");
        flows.order(id, "resume", "").expect(200);
        flows.awaitState(id, "failed");
        BROKEN.set(false);
        flows.order(id, "resume", "").expect(200);
        JsonObject a = step(flows.awaitState(id, "succeeded"), "a");
        assertThat(a.getString("message")).isEqualTo("shard 0\nshard 1\nshard 2");
        assertThat(api.runs("job=" + a.getLong("jobId")))
                .extracting(run -> run.getInteger("shardIndex"))
                .containsExactlyInAnyOrder(0, 1, 2, 1, 1);
        assertThat(flows.order(id, "resume", "").problem(409, null)).contains("no failed step");

        flows.order(id, "rerun", "step: a").expect(200);
        assertThat(FlowApi.steps(flows.awaitState(id, "succeeded")))
                .extracting(step -> step.getJsonArray("fireIds").size())
                .containsExactly(4, 2, 1);
        assertThat(api.runs("job=" + a.getLong("jobId"))).hasSize(8);
    }

    @Test
    void aFailedStepCanBeSkippedAndAGateApprovedOrRejected() {
        long id = flows.trigger(flows.create("people", """
                steps: [{name: a, job: fail, param: unbalanced}, {name: tell, job: echo, when: failure, after: a, param: '${message:a}'},
                        {name: gate, approval: true, after: a}, {name: pay, job: echo, approval: true, after: gate}]"""), "");
        JsonObject failed = flows.awaitState(id, "failed");
        assertThat(states(failed)).isEqualTo("failed succeeded blocked blocked");
        assertThat(step(failed, "tell").getString("message")).isEqualTo("unbalanced");
        flows.order(id, "skip", "step: a").problem(400, "reason");
        assertThat(flows.order(id, "approve", "step: gat").problem(400, "step")).contains("did you mean \"gate\"");
        flows.order(id, "approve", "step: gate").problem(409, null);
        flows.order(id, "skip", "step: a, reason: checked by hand").expect(200);
        assertThat(step(flows.awaitSteps(id, "skipped succeeded awaiting_approval waiting"), "a")
                        .getString("note"))
                .endsWith("checked by hand");
        flows.order(id, "approve", "step: gate").expect(200);
        assertThat(flows.order(id, "reject", "step: pay").expect(200).json().getString("state"))
                .isEqualTo("failed");
        flows.order(id, "resume", "").expect(200);
        flows.awaitSteps(id, "skipped succeeded succeeded awaiting_approval");
        assertThat(step(flows.order(id, "approve", "step: pay").expect(200).json(), "pay")
                        .getString("note"))
                .startsWith("Approved by");
        flows.awaitState(id, "succeeded");
        assertThat(node.database().number("select count(*) from audit where object = ?", "flow-run/" + id))
                .isEqualTo(5);
    }

    @Test
    void aPauseLetsRunningStepsFinishAndStartsNoOthers() {
        long id = flows.trigger(
                flows.create("pause", "steps: [{name: a, job: gate, param: pause}, {name: b, job: echo, after: a}]"),
                "");
        flows.awaitSteps(id, "running waiting");
        flows.order(id, "pause", "reason: checking").expect(200);
        flows.order(id, "rerun", "step: a").problem(409, null);
        gate("pause").complete();
        assertThat(flows.awaitSteps(id, "succeeded waiting").getString("state")).isEqualTo("paused");
        flows.order(id, "resume", "").expect(200);
        flows.awaitState(id, "succeeded");
    }

    @Test
    void cancellingKillsRunningStepsAndGivesTheTurnToTheNextRun() {
        long flow = flows.create(
                "cancel", "steps: [{name: a, job: forever}, {name: b, job: echo, after: a, when: always}]");
        long first = flows.trigger(flow, "");
        long second = flows.trigger(flow, "");
        long third = flows.trigger(flow, "");
        long fire = step(flows.awaitSteps(first, "running waiting"), "a")
                .getJsonArray("fireIds")
                .getLong(0);
        api.awaitFire(fire, "running");
        assertThat(api.get("flow-runs?flow=" + flow).items())
                .extracting(run -> run.getString("state"))
                .containsExactly("waiting", "waiting", "running");
        flows.order(second, "pause", "").problem(409, null);
        flows.order(second, "cancel", "").expect(200);
        flows.awaitState(second, "cancelled");
        flows.order(first, "cancel", "reason: wrong file").expect(200);
        JsonObject cancelled = flows.awaitState(first, "cancelled");
        assertThat(states(cancelled)).isEqualTo("cancelled cancelled");
        assertThat(cancelled.getString("message")).endsWith("wrong file");
        api.awaitFire(fire, "killed");
        flows.awaitState(third, "running");
        api.post("runs/" + third + "/kill");
        flows.awaitState(third, "cancelled");
        flows.order(third, "cancel", "").problem(409, null);
        flows.order(second, "resume", "").problem(409, null);
    }

    @Test
    void anOrderedFlowHoldsLaterRunsUntilTheFailedOneIsGivenUp() {
        long flow = flows.create("ordered", "ordered: true, steps: [{name: a, job: fail}]");
        long first = flows.trigger(flow, "businessDate: '2026-01-01'");
        long second = flows.trigger(flow, "businessDate: '2026-01-02'");
        assertThat(flows.awaitState(first, "failed").getBoolean("holding")).isTrue();
        api.awaitFire(second, "waiting");
        flows.order(first, "cancel", "").expect(200);
        flows.awaitState(second, "failed");
        assertThat(flows.get(first).getString("message")).contains("given up");
        assertThat(flows.get(first).getBoolean("holding")).isFalse();
        api.delete("flows/" + flow).expect(204);
        api.awaitFire(second, "killed");
    }

    @Test
    void aStepThatCannotStartFailsWithTheReason() {
        long doomed = api.createJob("bank", "doomed", "handler: echo");
        api.createJob("bank", "odd", "handler: echo, param: '${businessDate:HH}'");
        long flow = flows.create(
                "gone",
                "steps: [{name: a, job: gate, param: gone}, {name: b, job: doomed, after: a}, {name: c, job: odd}]");
        long id = flows.trigger(flow, "");
        flows.awaitSteps(id, "running waiting failed");
        assertThat(api.delete("jobs/" + doomed).problem(409, null)).contains("bank/gone");
        api.put("flows/" + flow, json("group: bank, name: gone, steps: [{name: a, job: echo}]"))
                .expect(200);
        api.delete("jobs/" + doomed).expect(204);
        gate("gone").complete();
        JsonObject run = flows.awaitState(id, "failed");
        assertThat(step(run, "b").getString("message")).isEqualTo("Its job was deleted");
        assertThat(step(run, "c").getString("message")).contains("expected a format");
    }

    @Test
    void aReplyCanBeSentBackAndOnlyAChangeMakesANewVersion() {
        long flow = flows.create(
                "saved",
                "ordered: true, schedule: {every: 1d}, businessDate: {days: -1}, steps: [{name: a, job: bank/echo}]");
        JsonObject shown = api.get("flows/" + flow).json();
        assertThat(api.put("flows/" + flow, shown).expect(200).json().getInteger("version"))
                .isEqualTo(1);
        assertThat(api.put("flows/" + flow, shown.put("ordered", false))
                        .expect(200)
                        .json()
                        .getInteger("queueLimit"))
                .isEqualTo(1000);
        api.put("flows/" + flow, shown).problem(409, "version");
        api.post("flows", json("group: bank, name: saved, steps: [{name: a, job: echo}]"))
                .problem(409, "name");
        assertThat(api.post("flows", json("group: bank, name: x, steps: [{name: a, job: nope}]"))
                        .problem(400, "steps[0].job"))
                .contains("bank/nope");
        api.get("jobs/" + flow).expect(404);
        assertThat(api.post("flows/" + flow + "/pause").json().getBoolean("enabled"))
                .isFalse();
        assertThat(api.get("flows?name=saved").items())
                .extracting(each -> each.getInteger("stepCount"))
                .containsExactly(1);
    }

    @Test
    void aWideJoinRunsOnceWhenTwoNodesStoreItsParents() {
        try (TestNode other = TestNode.on(node.database(), Map.of())) {
            node.executor("wide");
            other.executor("wide");
            long leaf = api.createJob("wide", "leaf", "handler: echo, overlap: allow, param: " + "x".repeat(500));
            List<String> names = IntStream.range(0, 1000).mapToObj(i -> "s" + i).toList();
            String steps = names.stream()
                    .map(name -> "{name: " + name + ", job: wide/leaf, after: root}")
                    .collect(Collectors.joining(","));
            long id = flows.trigger(
                    flows.create(
                            "wide",
                            "steps: [{name: root, job: echo}, " + steps + ", {name: join, job: inputs, after: " + names
                                    + "}]"),
                    "");
            api.awaitFire(id, "succeeded");
            assertThat(node.database().number("select count(*) from run where job_id = ?", leaf))
                    .isEqualTo(1000);
            assertThat(node.database().number("select count(*) from run where detail ->> 'step' = 'join'"))
                    .isEqualTo(1);
            assertThat(node.database().number("select length(detail::text) from run where detail ->> 'step' = 'join'"))
                    .isBetween(8_000L, 16_000L);
        }
    }
}
