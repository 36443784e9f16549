package io.carillon.engine;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Resources and priorities, on two nodes. */
class SharingTest extends EngineCase {
    private TestNode second;

    @BeforeAll
    void startSecondNode() {
        second = TestNode.on(node.database(), Map.of());
        await(() -> node.database().number("select count(distinct owner) from slice"), owners -> owners == 2);
    }

    @AfterAll
    void stopSecondNode() {
        second.close();
    }

    @Test
    void noLimitIsExceededAcrossJobsGroupsAndNodes() {
        resource("left", 2);
        resource("right", 3);
        Map<String, AtomicInteger> inside = Map.of("left", new AtomicInteger(), "right", new AtomicInteger());
        Map<String, Integer> most = new ConcurrentHashMap<>();
        for (String group : List.of("one", "two")) {
            node.executor(
                    group,
                    executor -> executor.handler("use", run -> {
                        List<String> names = List.of(run.jobParam().split(", "));
                        names.forEach(name -> most.merge(name, inside.get(name).incrementAndGet(), Math::max));
                        return node.vertx()
                                .timer(10)
                                .onSuccess(waited ->
                                        names.forEach(name -> inside.get(name).decrementAndGet()));
                    }));
        }
        List<String> needs = List.of("left", "right", "left, right", "right, left");

        List<Long> fires = IntStream.range(0, 32)
                .mapToObj(i -> job(
                        i % 3 == 0 ? "one" : "two",
                        "handler: use, shards: 4, resources: [%1$s], param: '%1$s', priority: %2$d"
                                .formatted(needs.get(i % 4), i % 10)))
                .toList()
                .stream()
                .map(api::trigger)
                .toList();

        fires.forEach(fire -> api.awaitFire(fire, "succeeded"));
        assertThat(most).isEqualTo(Map.of("left", 2, "right", 3));
        assertThat(api.get("resources/left").json().getLong("held")).isZero();
    }

    @Test
    void theHighestPriorityIsNextAndAWaiterSaysWhy() {
        long holder = hold("core");
        long low = api.trigger(job("handler: gate, resources: [core], priority: 1"));
        long usual = api.trigger(job("handler: gate, resources: [core]"));
        long high = api.trigger(job("handler: gate, resources: [core], priority: 9"));

        assertThat(awaitLine("core", 3)).containsExactly(high, usual, low);
        assertThat(runIds(api.get("resources/core").json(), "holders")).containsExactly(holder);
        assertThat(awaitRun(low, "waiting").getString("message")).isEqualTo("Waiting for the resource core");

        for (long next : List.of(holder, high, usual, low)) {
            await(() -> runIds(api.get("resources/core").json(), "holders"), List.of(next)::equals);
            probe.open(next);
        }
        api.awaitFire(low, "succeeded");
    }

    @Test
    void killsAndEditsPassPermitsOn() {
        long holder = hold("edited");
        long freedJob = job("handler: note, resources: [edited]");
        long freed = api.trigger(freedJob);
        long killed = api.trigger(job("handler: note, resources: [edited]"));
        long second = api.trigger(job("handler: gate, resources: [edited]"));
        long third = api.trigger(job("handler: note, resources: [edited]"));
        awaitLine("edited", 4);

        api.put("jobs/" + freedJob, api.get("jobs/" + freedJob).json().put("resources", List.of()))
                .expect(200);
        api.awaitFire(freed, "succeeded");
        api.post("runs/" + killed + "/kill");
        api.awaitFire(killed, "cancelled");
        api.put("resources/edited", json("limit: 2")).expect(200);
        assertThat(awaitLine("edited", 1)).containsExactly(third);

        api.put("resources/edited", json("limit: 1")).expect(200);
        api.post("runs/" + holder + "/kill");
        api.awaitFire(holder, "killed");
        assertThat(runIds(api.get("resources/edited").json(), "holders")).containsExactly(second);
        probe.open(second);
        api.awaitFire(third, "succeeded");
    }

    @Test
    void aRunWhoseExecutorHasLeftGivesItsPermitToAnotherGroup() {
        long holder = hold("shared");
        TestNode.RunningExecutor leaving = node.executor("leaving");
        long stranded = api.trigger(job("leaving", "handler: echo, resources: [shared], priority: 9"));
        long other = api.trigger(job("handler: note, resources: [shared]"));
        awaitLine("shared", 2);

        leaving.close();
        probe.open(holder);

        api.awaitFire(other, "succeeded");
        node.executor("leaving");
        api.awaitFire(stranded, "succeeded");
    }

    @Test
    void aNewOwnerKeepsTheHoldersAndTheOrderOfTheLine() {
        long holder = hold("moved");
        long low = api.trigger(job("handler: note, resources: [moved]"));
        long high = api.trigger(job("handler: gate, resources: [moved], priority: 6"));
        awaitLine("moved", 2);
        String route =
                "select min(route) from live_run where permitted = false and resources = '{moved}' having count(*) = 2 union all select 0 order by 1 desc limit 1";
        long before = node.database().number(route);

        api.post("cluster/hold").expect(200);
        await(() -> node.database().number(route), now -> now == 0);
        api.post("cluster/release").expect(200);

        await(() -> node.database().number(route), now -> now > before);
        assertThat(awaitLine("moved", 2)).containsExactly(high, low);
        probe.open(holder);
        probe.open(high);
        api.awaitFire(low, "succeeded");
    }

    @Test
    void aFullExecutorStartsTheHighestPriorityFirst() {
        node.executor("narrow", options -> options.maxAsyncRuns(1), probe.handlers());
        long gate = job("narrow", "handler: gate");
        long holder = api.trigger(gate);
        probe.await(gate, 1);
        long low = job("narrow", "handler: note, priority: 2, shards: 3");
        long high = job("narrow", "handler: note, priority: 8, shards: 3");
        api.trigger(low);
        api.trigger(high);
        await(
                () -> api.get("groups/narrow")
                        .json()
                        .getJsonArray("executors")
                        .getJsonObject(0)
                        .getInteger("load", 0),
                load -> load != null && load == 7);

        probe.open(holder);

        assertThat(probe.await(low, 3).get(0).at())
                .isAfterOrEqualTo(probe.await(high, 3).get(2).at());
    }

    private void resource(String name, int limit) {
        api.post("resources", JsonObject.of("name", name, "limit", limit)).expect(201);
    }

    /** Makes a resource with one permit, and gives the run that holds it. */
    private long hold(String name) {
        resource(name, 1);
        long job = job("handler: gate, resources: [" + name + "]");
        long run = api.trigger(job);
        probe.await(job, 1);
        return run;
    }

    private List<Long> awaitLine(String name, int length) {
        return await(() -> runIds(api.get("resources/" + name).json(), "waiters"), line -> line.size() == length);
    }

    private static List<Long> runIds(JsonObject resource, String list) {
        return ApiReply.objects(resource.getJsonArray(list)).stream()
                .map(run -> run.getLong("runId"))
                .toList();
    }
}
