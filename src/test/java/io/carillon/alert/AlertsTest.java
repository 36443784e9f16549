package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AlertsTest {
    static final AlertPace QUICK = new AlertPace(
            Duration.ofMillis(250), Duration.ofMillis(100), Duration.ofMillis(1500), Duration.ofMillis(1500));
    private static final Receiver RECEIVER = new Receiver();
    private static final AtomicBoolean MENDED = new AtomicBoolean();
    private static final AtomicInteger TURNS = new AtomicInteger();
    private static final Promise<Void> RELEASED = Promise.promise();

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start(
                Map.of(
                        Setting.PUBLIC_URL,
                        "https://ops.example",
                        Setting.HEARTBEAT_URL,
                        RECEIVER.url("/beat"),
                        Setting.MISFIRE_THRESHOLD,
                        "1s"),
                QUICK);
        api = node.api();
        node.executor(
                "g",
                executor -> executor.handler("mendable", run -> {
                            run.log("opening shard {}", run.shardIndex());
                            return MENDED.get() || run.shardIndex() != 1
                                    ? Future.succeededFuture()
                                    : Future.failedFuture("ledger is locked");
                        })
                        .handler(
                                "flap",
                                run -> TURNS.getAndIncrement() % 2 == 0
                                        ? Future.failedFuture("odd")
                                        : Future.succeededFuture())
                        .handler("stuck", run -> RELEASED.future()));
    }

    @AfterAll
    static void stop() {
        node.close();
        RECEIVER.close();
    }

    @Test
    void onlyTheLastAttemptAlertsAndOnlyAWholeSuccessRecovers() {
        Inbox inbox = inbox("final");
        long job = api.createJob(
                "g",
                "settle",
                "handler: mendable, shards: 3, retry: {max: 1, backoff: 100ms}, alerts: {channels: [final]}");
        api.trigger(job);

        JsonObject opened = inbox.awaitNews("failure opened");
        assertThat(opened.getString("reason"))
                .startsWith("Shard 1: After 2 attempts:")
                .contains("ledger is locked");
        assertThat(opened.getString("log")).contains("opening shard 1");
        assertThat(opened.getString("url")).isEqualTo("https://ops.example/#/runs/" + opened.getLong("runId"));
        api.awaitFire(api.trigger(job), "failed");
        assertThat(alerts("job=" + job))
                .singleElement()
                .satisfies(alert ->
                        assertThat(alert.getMap()).containsEntry("count", 2).containsEntry("state", "open"));

        MENDED.set(true);
        api.trigger(job);
        inbox.awaitNews("failure recovered");
        assertThat(inbox.news()).hasSize(2);
        assertThat(alerts("state=open&job=" + job)).isEmpty();
    }

    @Test
    void aJobThatKeepsFailingMakesOneAlertAndThenSummaries() {
        Inbox inbox = inbox("storm");
        long job = api.createJob(
                "g",
                "storm",
                "handler: fail, param: x, schedule: {every: 100ms}, alerts: {channels: [storm], summaryEvery: 2s}");

        assertThat(inbox.awaitNews("failure repeated").getLong("fresh")).isGreaterThan(1);
        api.delete("jobs/" + job);
        assertThat(inbox.news())
                .filteredOn(news -> news.getString("change").equals("opened"))
                .hasSize(1);
        await(
                () -> alerts("job=" + job),
                all -> all.size() == 1 && all.get(0).getString("state").equals("resolved"));
    }

    @Test
    void aFlappingJobMakesOneAlertAndThreePiecesOfNews() {
        Inbox inbox = inbox("flap");
        long job = api.createJob("g", "flap", "handler: flap, alerts: {channels: [flap]}");
        for (int turn = 1; turn <= 9; turn++) {
            api.awaitFire(api.trigger(job), turn % 2 == 1 ? "failed" : "succeeded");
            int told = Math.min(turn, 3);
            await(inbox::news, news -> news.size() == told);
        }
        api.trigger(api.createJob("g", "after-flap", "handler: fail, alerts: {channels: [flap]}"));

        assertThat(await(inbox::news, news -> news.size() > 3))
                .extracting(news -> news.getString("job") + " " + news.getString("change"))
                .containsExactly("flap opened", "flap recovered", "flap repeated", "after-flap opened");
        assertThat(alerts("job=" + job)).hasSize(1);
    }

    @Test
    void fourHundredJobsThatFailTogetherShareTheirMessages() {
        Inbox inbox = inbox("many");
        api.post("groups", json("name: many, alerts: {channels: [many]}")).expect(201);
        node.executor("many");
        JsonObject job = json("group: many, handler: fail");
        api.post(
                        "jobs",
                        IntStream.range(0, 400)
                                .mapToObj(i -> job.copy().put("name", "j" + i))
                                .toList())
                .expect(201);
        api.post("jobs/bulk", json("action: trigger, filter: {group: many}")).expect(200);

        List<JsonObject> messages = await(
                inbox::messages,
                all -> all.stream()
                                .mapToInt(message -> message.getInteger("total"))
                                .sum()
                        == 400);
        assertThat(messages).hasSizeLessThan(10);
    }

    @Test
    void timeoutsLongRunsAndDeadlinesAlert() {
        Inbox inbox = inbox("time");
        api.trigger(api.createJob(
                "g", "cut", "handler: sleep, param: '60000', timeout: 200ms, alerts: {channels: [time]}"));
        long slow = api.createJob(
                "g",
                "slow",
                "handler: stuck, schedule: {every: 1s}, overlap: skip, alerts: {channels: [time], runningLongerThan: 1s, deadline: 1s}");

        assertThat(inbox.awaitNews("failure opened").getString("runState")).isEqualTo("timed_out");
        assertThat(inbox.awaitNews("too_long opened").getString("reason")).isEqualTo("Still running after 1s");
        assertThat(inbox.awaitNews("deadline opened").getString("reason")).startsWith("No success within 1s");
        JsonObject tooLong = alerts("kind=too_long&job=" + slow).get(0);
        assertThat(tooLong.getLong("count")).isOne();
        api.post("alerts/" + tooLong.getLong("id") + "/resolve").expect(409);

        RELEASED.complete();
        inbox.awaitNews("deadline recovered");
        await(() -> alerts("state=open&job=" + slow), List::isEmpty);
        api.delete("jobs/" + slow);
    }

    @Test
    void aGroupWithoutAnExecutorAlertsUntilOneComes() {
        Inbox inbox = inbox("empty");
        api.post(
                        "groups",
                        json(
                                "name: empty, alerts: {channels: [empty], successEvery: 1s, events: [no_executor, recovery]}"))
                .expect(201);
        long job = api.createJob("empty", "idle", "handler: echo");

        assertThat(inbox.awaitNews("no_executor opened").getString("url")).endsWith("/#/groups/empty");
        await(() -> alerts("kind=deadline&job=" + job), found -> !found.isEmpty());
        node.executor("empty");
        inbox.awaitNews("no_executor recovered");
        assertThat(inbox.news()).hasSize(2);
        api.delete("jobs/" + job);
    }

    @Test
    void anAlertThatAPersonResolvedIsFollowedByANewOne() {
        long job = api.createJob("g", "by-hand", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");
        api.post("alerts/" + alerts("job=" + job).get(0).getLong("id") + "/resolve")
                .expect(200);
        api.awaitFire(api.trigger(job), "failed");

        assertThat(alerts("job=" + job))
                .extracting(alert -> alert.getString("state"))
                .containsExactly("open", "resolved");
    }

    @Test
    void aHoldStopsTheHeartbeatAndMakesMisfires() {
        Inbox inbox = inbox("missed");
        long job = api.createJob(
                "g", "missed", "handler: echo, schedule: {every: 200ms}, misfire: skip, alerts: {channels: [missed]}");
        await(() -> RECEIVER.at("/beat"), calls -> calls.size() > 1);

        api.post("cluster/hold").expect(200);
        await(() -> api.get("/metrics").text(), metrics -> metrics.contains("carillon_held 1.0"));
        int inFlightAtMost = RECEIVER.at("/beat").size() + 1;
        Awaitility.await()
                .during(Duration.ofSeconds(5))
                .atMost(ApiClient.PATIENCE)
                .until(() -> RECEIVER.at("/beat").size() <= inFlightAtMost);
        api.post("cluster/release").expect(200);

        assertThat(inbox.awaitNews("misfire opened").getString("reason")).contains("misfire is skip");
        await(() -> RECEIVER.at("/beat"), calls -> calls.size() > inFlightAtMost);
        api.delete("jobs/" + job);
    }

    @Test
    void aFailedFlowAlertsWithALinkToItsRunEvenWhileItHoldsItsTurn() {
        api.createJob("g", "bad-step", "handler: fail");
        for (boolean ordered : List.of(false, true)) {
            Inbox inbox = inbox("flow-" + ordered);
            long flowRun = startFlow(inbox, "ordered: " + ordered + ", steps: [{name: load, job: bad-step}]");

            JsonObject news = inbox.awaitNews("failure opened");
            assertThat(news.getString("url")).endsWith("/#/flow-runs/" + flowRun);
            assertThat(news.getString("reason")).contains("load");
        }
    }

    @Test
    void aStepThatWaitsForApprovalAlertsUntilItIsApproved() {
        Inbox inbox = inbox("gate");
        long flowRun = startFlow(inbox, "steps: [{name: sign-off, approval: true}]");

        long flow = inbox.awaitNews("approval opened").getLong("jobId");
        api.post("flow-runs/" + flowRun + "/approve", json("step: sign-off")).expect(200);
        await(() -> alerts("state=open&job=" + flow), List::isEmpty);
    }

    private static long startFlow(Inbox inbox, String settings) {
        JsonObject flow =
                json("group: g, name: %1$s, alerts: {channels: [%1$s]}, %2$s".formatted(inbox.name(), settings));
        return api.post("flows/" + api.post("flows", flow).expect(201).id() + "/trigger")
                .expect(202)
                .json()
                .getLong("flowRunId");
    }

    private static Inbox inbox(String name) {
        return Inbox.open(api, RECEIVER, name);
    }

    private static List<JsonObject> alerts(String query) {
        return api.get("alerts?" + query).items();
    }
}
