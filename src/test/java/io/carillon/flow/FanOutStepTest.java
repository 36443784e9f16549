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
        awaitItems(fire, "running running waiting waiting waiting");

        gate("g1").complete();
        awaitItems(fire, "running succeeded running waiting waiting");
        flows.order(id, "cancel", "").expect(200);
        ApiClient.await(() -> itemStates(fire), states -> states.endsWith("cancelled cancelled"));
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
    void aKilledItemThatHadNoPlaceGivesNoneAndAnotherFanOutKeepsItsOwn() {
        api.createJob("bank", "gates", "handler: gate, overlap: allow");
        long flow = flows.create("two", """
                overlap: allow, steps: [{name: split, job: echo, param: '${flowParam}'},
                {name: part, job: gates, after: split, shardsFrom: split, parallel: 1}]""");
        long earlier = flows.trigger(flow, "param: '[\"e0\", \"e1\"]'");
        long other = lastFire(flows.awaitSteps(earlier, "succeeded running"), "part");
        long id = flows.trigger(flow, "param: '[\"k0\", \"k1\", \"k2\", \"k3\"]'");
        long fire = lastFire(flows.awaitSteps(id, "succeeded running"), "part");
        awaitItems(fire, "running waiting waiting waiting");

        api.post("runs/" + items(fire).get(1).getLong("id") + "/kill").expect(202);
        awaitItems(fire, "running cancelled waiting waiting");
        gate("k0").complete();
        awaitItems(fire, "succeeded cancelled running waiting");
        awaitItems(other, "running waiting");

        List.of("k2", "k3", "e0", "e1").forEach(name -> gate(name).complete());
        flows.awaitState(id, "failed");
        flows.awaitState(earlier, "succeeded");
    }

    @Test
    void aRepairWaitsBehindARetryAndLeavesItItsPlace() {
        api.createJob("bank", "patient", "handler: work, retry: {max: 1, backoff: 1h}");
        BROKEN.addAll(List.of("p0", "p1"));
        long id = flows.trigger(flows.create("patient", """
                steps: [{name: split, job: echo, param: '["p0", "p1", "p2"]'},
                {name: part, job: patient, after: split, shardsFrom: split, parallel: 1}]"""), "");
        long fire = lastFire(flows.awaitSteps(id, "succeeded running"), "part");
        awaitItems(fire, "failed scheduled waiting waiting");
        long retry = items(fire).get(1).getLong("id");
        api.post("runs/" + retry + "/kill").expect(202);
        awaitItems(fire, "failed cancelled failed scheduled waiting");

        api.post("runs/" + retry + "/rerun").expect(202);

        awaitItems(fire, "failed cancelled waiting failed scheduled waiting");
        flows.order(id, "cancel", "").expect(200);
        flows.awaitState(id, "cancelled");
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

    /** By shard, and then by attempt. */
    private List<JsonObject> items(long fire) {
        return api.get("fires/" + fire).json().getJsonArray("runs").stream()
                .map(JsonObject.class::cast)
                .sorted(Comparator.<JsonObject, Integer>comparing(run -> run.getInteger("shardIndex"))
                        .thenComparing(run -> run.getInteger("attempt")))
                .toList();
    }

    private String itemStates(long fire) {
        return items(fire).stream().map(run -> run.getString("state")).collect(Collectors.joining(" "));
    }

    private void awaitItems(long fire, String states) {
        ApiClient.await(() -> itemStates(fire), states::equals);
    }
}
