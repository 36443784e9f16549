package io.carillon.run;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A fire has one outcome, which the last result, children, alerts and reruns follow. */
class FireOutcomeTest {
    /** By parameter: the shards that fail. The others succeed, once the latch of that parameter, if any, is open. */
    private static final Map<String, Set<Integer>> BROKEN = new ConcurrentHashMap<>();

    private static final Map<String, CountDownLatch> GATES = new ConcurrentHashMap<>();
    private static final CompletableFuture<Void> LET_GO = new CompletableFuture<>();
    private static final CompletableFuture<Void> STEP_LET_GO = new CompletableFuture<>();
    private static final String EVER = "from: '2020-01-01T00:00:00Z', to: '2100-01-01T00:00:00Z', job: ";

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor(
                "g",
                executor -> executor.blockingHandler("work", run -> {
                            if (BROKEN.getOrDefault(run.jobParam(), Set.of()).contains(run.shardIndex())) {
                                throw new RunFailure("broken");
                            }
                            GATES.getOrDefault(run.jobParam(), new CountDownLatch(0))
                                    .await();
                        })
                        .blockingHandler("deaf", run -> LET_GO.join())
                        .blockingHandler("deaf-step", run -> STEP_LET_GO.join()));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aShardThatFailsFirstMakesTheJobFailing() {
        GATES.put("early", new CountDownLatch(1));
        long job = job("early", 4, 1);
        long fire = api.trigger(job);
        long failed = api.awaitRuns("state=failed&job=" + job, 1).get(0).getLong("id");
        assertThat(lastResult(job)).as("the fire has not ended").isNull();
        GATES.get("early").countDown();
        api.awaitFire(fire, "failed");
        assertThat(lastResult(job).getMap())
                .containsEntry("state", "failed")
                .containsEntry("runId", (int) failed)
                .containsEntry("fireId", (int) fire);
        assertThat(isFailing(job)).isTrue();
        assertThat(api.get("overview/attention").json().getJsonObject("failing").encode())
                .contains("early");
    }

    @Test
    void aKilledShardLeavesTheJobFailingUntilItIsRepaired() {
        GATES.put("cut", new CountDownLatch(1));
        long job = job("cut", 3);
        long fire = api.trigger(job);
        long victim = api.awaitRuns("state=running&job=" + job, 3).get(0).getLong("id");
        api.post("runs/" + victim + "/kill", json("reason: wrong file")).expect(202);
        assertThat(api.awaitRuns("state=killed&job=" + job, 1).get(0).getString("message"))
                .matches("Killed by .*: wrong file");
        GATES.get("cut").countDown();
        api.awaitFire(fire, "killed");
        assertThat(lastResult(job).getString("state")).isEqualTo("killed");
        assertThat(isFailing(job)).isTrue();
        assertThat(api.withHeader("Accept-Language", "zh-CN")
                        .get("fires/" + fire)
                        .json()
                        .getString("message"))
                .contains("终止：wrong file");
        rerun("fires/" + fire, "onlyUnsuccessful: true");
        assertThat(api.awaitFire(fire, "succeeded").getJsonArray("runs")).hasSize(4);
        assertThat(isFailing(job)).isFalse();
    }

    @Test
    void theChildAndTheAlertWaitForTheLastRepair() {
        long child = api.createJob("g", "child", "handler: echo");
        BROKEN.put("parent", Set.of(0, 2));
        long job = api.createJob("g", "parent", "handler: work, param: parent, shards: 3, children: [child]");
        long fire = api.trigger(job);
        List<JsonObject> runs = ApiReply.objects(api.awaitFire(fire, "failed").getJsonArray("runs"));
        BROKEN.remove("parent");

        assertThat(rerun("runs/" + runs.get(0).getLong("id"), "")).isEqualTo(fire);
        api.awaitRuns("state=succeeded&job=" + job, 2);
        api.awaitFire(fire, "failed");
        assertThat(api.runs("job=" + child)).isEmpty();
        assertThat(openAlerts(job)).isOne();
        assertThat(isFailing(job)).isTrue();
        api.post("runs/" + runs.get(0).getLong("id") + "/rerun").expect(409);

        assertThat(rerun("fires/" + fire, "onlyUnsuccessful: true")).isEqualTo(fire);
        assertThat(ApiReply.objects(api.awaitFire(fire, "succeeded").getJsonArray("runs")))
                .extracting(run -> run.getInteger("shardIndex") + " " + run.getString("state"))
                .containsExactly("0 failed", "0 succeeded", "1 succeeded", "2 failed", "2 succeeded");
        assertThat(api.runs("job=" + child)).hasSize(1);
        assertThat(openAlerts(job)).isZero();
        assertThat(lastResult(job).getString("state")).isEqualTo("succeeded");
        api.post("fires/" + fire + "/rerun", json("onlyUnsuccessful: true")).expect(409);
    }

    @Test
    void aWholeRerunIsLinkedAndTakesOverWhatIsLeftToRepair() {
        for (int shards : List.of(1, 2)) {
            long job = job("whole" + shards, shards, 0);
            long first = api.trigger(job);
            api.awaitFire(first, "failed");
            long second = rerun("fires/" + first, "");
            api.awaitFire(second, "failed");
            BROKEN.remove("whole" + shards);
            long third = rerun("fires/" + second, "");
            assertThat(api.awaitFire(third, "succeeded").getJsonObject("detail").getLong("sourceFireId"))
                    .isEqualTo(second);
            assertThat(api.get("fires/" + first).json().getJsonArray("repeatedBy"))
                    .containsExactly((int) second, (int) third);
            assertThat(api.post("fires/" + first + "/rerun", json("onlyUnsuccessful: true"))
                            .problem(409, null))
                    .contains("fire " + third);
            api.post("runs/" + first + "/rerun").expect(409);
            assertThat(api.post("runs/rerun", json(EVER + job)).json().getInteger("fires"))
                    .isZero();
            assertThat(isFailing(job)).isFalse();
        }
    }

    @Test
    void aFailedRerunIsMadeGoodByALaterRerunOfTheFirstFire() {
        long job = job("branching", 1, 0);
        long first = api.trigger(job);
        api.awaitFire(first, "failed");
        long second = rerun("fires/" + first, "");
        api.awaitFire(second, "failed");
        long third = rerun("fires/" + second, "");
        api.awaitFire(third, "failed");
        BROKEN.remove("branching");
        long good = rerun("runs/" + first, "");
        api.awaitFire(good, "succeeded");

        for (long failed : List.of(second, third)) {
            assertThat(api.post("runs/" + failed + "/rerun").problem(409, null)).contains("fire " + good);
        }
        assertThat(api.post("runs/rerun", json(EVER + job)).json().getInteger("fires"))
                .isZero();
    }

    @Test
    void neitherAnOlderSuccessNorACancelledFireHidesAFailure() {
        long job = job("twice", 1, 0);
        long older = api.trigger(job, "at: '2021-01-01T00:00:00Z'");
        long newer = api.trigger(job);
        api.awaitFire(older, "failed");
        api.awaitFire(newer, "failed");
        BROKEN.remove("twice");
        api.awaitFire(rerun("fires/" + older, ""), "succeeded");
        long later = api.trigger(job, "at: '2099-01-01T00:00:00Z'");
        api.post("fires/" + later + "/kill").expect(202);
        api.awaitFire(later, "cancelled");
        assertThat(lastResult(job).getLong("fireId")).isEqualTo(newer);
        assertThat(openAlerts(job)).isOne();
        assertThat(isFailing(job)).isTrue();
        for (int i = 0; i < 2; i++) {
            long good = api.trigger(job);
            api.awaitFire(good, "succeeded");
            assertThat(lastResult(job).getLong("fireId")).isEqualTo(good);
            assertThat(isFailing(job)).isFalse();
        }
    }

    @Test
    void everyCallThatStartsWorkHappensOnceForItsKey() {
        long job = job("keyed", 1, 0);
        long fire = api.trigger(job);
        api.awaitFire(fire, "failed");
        Map<String, String> calls = new LinkedHashMap<>();
        calls.put("runs/" + fire + "/rerun", "");
        calls.put("fires/" + fire + "/rerun", "");
        calls.put("runs/rerun", EVER + job);
        calls.put("jobs/bulk", "action: trigger, ids: [" + job + "]");
        calls.put("jobs/" + job + "/trigger", "");
        calls.forEach((path, body) -> {
            int before = api.runs("job=" + job).size();
            List<JsonObject> replies = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> api.withHeader("Idempotency-Key", "k")
                                    .post(path, json(body))
                                    .json(),
                            task -> new Thread(task).start()))
                    .limit(3)
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
            assertThat(replies)
                    .as(path)
                    .extracting(reply -> reply.remove("duplicate"))
                    .containsExactlyInAnyOrder(false, true, true);
            assertThat(replies).as(path).containsOnly(replies.get(0));
            assertThat(api.post(path, json(body).put("idempotencyKey", "k"))
                            .json()
                            .getBoolean("duplicate"))
                    .isTrue();
            assertThat(api.runs("job=" + job)).as(path).hasSize(before + 1);
            api.awaitRuns("state=failed&job=" + job, before + 1);
        });
        assertThat(node.database().number("select count(*) from idempotency_key where key = 'k' and repeats > 0"))
                .as("a repeat commits a write")
                .isEqualTo(calls.size());
    }

    @Test
    void aRunThatIgnoresAKillIsEndedByForceAndItsResultIsKept() {
        long job = api.createJob("g", "deaf", "handler: deaf, retry: {max: 2, backoff: 0s}");
        long stuck = api.trigger(job);
        api.awaitFire(stuck, "running");
        api.post("runs/" + stuck + "/kill").expect(202);
        long next = api.trigger(job);
        JsonObject ended = api.post("runs/" + stuck + "/kill", json("force: true, reason: hung"))
                .expect(202)
                .json();
        assertThat(ended.getString("state")).isEqualTo("killed");
        assertThat(ended.getString("message")).contains("by force", "hung");
        api.awaitFire(next, "running");
        assertThat(api.post("fires/" + next + "/kill", json("force: true"))
                        .expect(202)
                        .json()
                        .getString("state"))
                .isEqualTo("killed");
        api.post("runs/" + stuck + "/kill", json("force: true")).expect(409);
        LET_GO.complete(null);
        ApiClient.await(() -> api.get("runs/" + stuck).json(), run -> run.getJsonObject("lateResult") != null);
        assertThat(api.runs("job=" + job)).hasSize(2);
        assertThat(api.get("audit?action=force_end&object=run/" + stuck).items())
                .hasSize(1);
    }

    @Test
    void aFailedStepWhoseFireIsRunAgainSucceedsOnceAndItsFlowGoesOn() {
        long step = job("step", 1, 0);
        long next = api.createJob("g", "next", "handler: echo");
        long flow = api.post(
                        "flows",
                        json("group: g, name: chain, steps: [{name: a, job: step}, {name: b, job: next, after: [a]}]"))
                .id();
        long run = api.post("flows/" + flow + "/trigger").json().getLong("flowRunId");
        api.awaitFire(run, "failed");
        api.post("fires/" + run + "/rerun", json("onlyUnsuccessful: true")).expect(409);
        BROKEN.remove("step");
        api.awaitFire(rerun("fires/" + lastResult(step).getLong("fireId"), ""), "succeeded");
        api.post("flow-runs/" + run + "/resume").expect(409);
        ApiClient.await(() -> api.get("flow-runs/" + run).json().getString("state"), "succeeded"::equals);
        assertThat(api.runs("state=succeeded&job=" + step)).hasSize(1);
        assertThat(api.runs("state=succeeded&job=" + next)).hasSize(1);
        assertThat(api.get("flows?state=failing").items()).noneMatch(each -> each.getLong("id") == flow);
    }

    @Test
    void aBulkRerunFindsWhatIsLeftAmongManyTasksOfOneInstant() {
        long job = job("tasks", 1);
        node.database().execute("""
                insert into run (id, fire_id, job_id, group_id, scheduled_at, ended_at, shard_index, shard_total, attempt, trigger, state, detail)
                select id, id, ?, 1, '2021-01-01Z', now(), 0, 1, 1, 'task', case when n <= 4000 then 'failed' else 'succeeded' end,
                       jsonb_build_object('task', 'k' || n)
                from (select n, nextval('run_id') as id from generate_series(1, 20000) n) made
                """, job);
        long first = node.database().number("select min(id) from run where job_id = ?", job);
        api.awaitFire(rerun("fires/" + first, ""), "succeeded");
        assertThat(rerun("runs/" + (first + 1), "")).isEqualTo(first + 1);
        api.awaitFire(first + 1, "succeeded");
        assertThat(node.database().number("select count(*) from live_fire where id = ?", first + 1))
                .isZero();
        assertThat(api.post("runs/rerun", json("dryRun: true, " + EVER + job))
                        .expect(200)
                        .json()
                        .getInteger("fires"))
                .isEqualTo(3998);
    }

    @Test
    void forcingAFlowEndsTheStepsOfItsSubFlowToo() {
        long step = api.createJob("g", "deaf-step", "handler: deaf-step");
        api.post("flows", json("group: g, name: inner, steps: [{name: a, job: deaf-step}]"))
                .expect(201);
        long flow = api.post("flows", json("group: g, name: outer, steps: [{name: sub, flow: inner}]"))
                .expect(201)
                .id();
        long run = api.post("flows/" + flow + "/trigger").json().getLong("flowRunId");
        api.awaitRuns("state=running&job=" + step, 1);
        api.post("runs/" + run + "/kill", json("force: true")).expect(202);
        api.awaitFire(run, "killed");
        assertThat(api.runs("state=killed&job=" + step)).hasSize(1);
        STEP_LET_GO.complete(null);
    }

    @Test
    void aShardWhoseSuccessCameLateIsNotRunAgain() {
        long job = job("late", 2, 0, 1);
        long fire = api.trigger(job);
        api.awaitFire(fire, "failed");
        node.database()
                .execute(
                        "update run set state = 'lost', late_result = '{\"state\": \"succeeded\", \"message\": \"done\"}' where id = ?",
                        fire);
        BROKEN.put("late", Set.of(0));
        rerun("fires/" + fire, "onlyUnsuccessful: true");
        assertThat(ApiReply.objects(api.awaitFire(fire, "succeeded").getJsonArray("runs"))
                        .get(1)
                        .getMap())
                .containsEntry("message", "done")
                .containsEntry("executor", null);
    }

    private static long job(String name, int shards, Integer... broken) {
        BROKEN.put(name, Set.of(broken));
        return api.createJob("g", name, "handler: work, param: " + name + ", shards: " + shards);
    }

    private static long rerun(String what, String body) {
        return api.post(what + "/rerun", json(body)).expect(202).json().getLong("fireId");
    }

    private static JsonObject lastResult(long job) {
        return api.get("jobs/" + job).json().getJsonObject("lastResult");
    }

    private static boolean isFailing(long job) {
        return api.get("jobs?state=failing").items().stream().anyMatch(each -> each.getLong("id") == job);
    }

    private static long openAlerts(long job) {
        return node.database().number("select count(*) from alert where resolved_at is null and job_id = ?", job);
    }
}
