package io.carillon.flow;

import static io.carillon.flow.FlowApi.states;
import static io.carillon.flow.FlowApi.step;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Steps whose shards are the items of a list. */
class FanOutStepTest extends FlowBank {
    @Test
    void eachItemBecomesAShardAndResumeRunsOnlyTheFailedOnes() {
        BROKEN.add("b");
        long id = flows.trigger(flows.create("map", """
                steps: [{name: split, job: echo, param: '["a", "b", {"sum": 1.10}, 7]'},
                {name: part, job: work, after: split, shardsFrom: split, parallel: 2}, {name: sum, job: inputs, after: part}]"""), "");
        JsonObject failed = flows.awaitState(id, "failed");
        assertThat(states(failed)).isEqualTo("succeeded failed blocked");
        assertThat(step(failed, "part").getString("message"))
                .startsWith("1 of 4 items did not succeed. Run " + (lastFire(failed, "part") + 1) + ": ");
        BROKEN.remove("b");
        flows.order(id, "resume", "").expect(200);

        assertThat(new JsonArray(step(flows.awaitState(id, "succeeded"), "sum").getString("message")))
                .containsExactly("did a", "did b", "did {\"sum\": 1.10}", "did 7");
        assertThat(SUCCESSES).containsEntry("a#0", 1).containsEntry("b#1", 1).containsEntry("7#3", 1);
    }

    @Test
    void noMoreItemsRunThanTheLimitAndACancelReachesTheRest() {
        long id = flows.trigger(flows.create("limited", """
                steps: [{name: split, job: echo, param: '["g0", "g1", "g2", "g3", "g4"]'},
                {name: part, job: gate, after: split, shardsFrom: split, parallel: 2}]"""), "");
        long fire = lastFire(flows.awaitSteps(id, "succeeded running"), "part");
        Callable<String> shards = () -> api.runs("fire=" + fire).stream()
                .sorted(Comparator.comparing(run -> run.getInteger("shardIndex")))
                .map(run -> run.getString("state"))
                .collect(Collectors.joining(" "));
        ApiClient.await(shards, "running running waiting waiting waiting"::equals);

        gate("g1").complete();
        ApiClient.await(shards, "running succeeded running waiting waiting"::equals);
        flows.order(id, "cancel", "").expect(200);
        ApiClient.await(shards, states -> states.endsWith("cancelled cancelled"));
        List.of("g0", "g2").forEach(name -> gate(name).tryComplete());

        flows.awaitState(id, "cancelled");
        assertThat(GATES).doesNotContainKeys("g3", "g4");
    }

    @Test
    void aRetriedOrRepairedItemKeepsItsParameterAndTheLimit() {
        api.createJob("bank", "retried", "handler: work, retry: {max: 1, backoff: 1ms}");
        BROKEN.addAll(List.of("r0", "r2", "r3"));
        long id = flows.trigger(flows.create("retries", """
                steps: [{name: split, job: echo, param: '["r0", "r1", "r2", "r3"]'},
                {name: part, job: retried, after: split, shardsFrom: split, parallel: 1}]"""), "");
        long fire = lastFire(flows.awaitState(id, "failed"), "part");
        BROKEN.removeAll(List.of("r0", "r2", "r3"));

        api.post("fires/" + fire + "/rerun").problem(409, null);
        api.post("fires/" + fire + "/rerun", json("onlyUnsuccessful: true")).expect(202);

        assertThat(new JsonArray(step(flows.awaitState(id, "succeeded"), "part").getString("message")))
                .containsExactly("did r0", "did r1", "did r2", "did r3");
        assertThat(api.runs("fire=" + fire).stream()
                        .sorted(Comparator.comparing(run -> run.getInstant("endedAt")))
                        .map(run -> run.getInteger("shardIndex")))
                .containsExactly(0, 0, 1, 2, 2, 3, 3, 0, 2, 3);
        assertThat(api.post("fires/" + fire + "/rerun").problem(409, null)).contains("rerun the step");
    }

    @Test
    void listsAreNeverCut() {
        long flow = flows.create("lists", """
                overlap: allow, steps: [{name: split, job: list, param: '${flowParam}'},
                {name: part, job: echo, after: split, shardsFrom: split}, {name: sum, job: inputs, after: part}]""");
        long wide = flows.trigger(flow, "param: '1500'");
        long empty = flows.trigger(flow, "param: '0'");
        long many = flows.trigger(flow, "param: '10001'");
        long huge = flows.trigger(flow, "param: '90000'");

        assertThat(step(flows.awaitState(empty, "succeeded"), "sum").getString("message"))
                .isEqualTo("[]");
        assertThat(step(flows.awaitState(many, "failed"), "part").getString("message"))
                .contains("gave 10001 items");
        assertThat(step(flows.awaitState(huge, "failed"), "part").getString("message"))
                .contains("too long");
        JsonObject run = flows.awaitState(wide, "succeeded");
        assertThat(new JsonArray(api.get("runs/" + lastFire(run, "sum")).json().getString("message")))
                .hasSize(1500)
                .startsWith("item-0", "item-1");
    }
}
