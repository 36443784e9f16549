package io.carillon.run;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.PassedOver;
import io.carillon.input.Phrase;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RunsApiTest {
    private static final String EVER = "from: '2020-01-01T00:00:00Z', to: '2100-01-01T00:00:00Z', job: ";
    private static final CompletableFuture<Void> GO_ON = new CompletableFuture<>();
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor(
                "g",
                executor -> executor.blockingHandler(
                                "second-shard-fails",
                                run -> assertThat(run.shardIndex()).isNotEqualTo(1))
                        .blockingHandler("long-log", run -> {
                            IntStream.range(0, 6000).forEach(line -> run.log("行 {} {}", line, "x".repeat(100)));
                            GO_ON.get();
                            run.log("the end");
                        }));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void pagesCoverLiveAndEndedRunsOnceNewestFirst() {
        long job = api.createJob("g", "paged", "handler: echo");
        List<Long> fires = new ArrayList<>();
        IntStream.range(0, 7).forEach(i -> fires.add(0, api.trigger(job, i < 5 ? "" : "at: '2099-01-01T00:00:00Z'")));
        List<Long> seen = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            ApiReply page = api.get(
                    "runs?state=scheduled,waiting,running,succeeded&group=g&limit=2&job=" + job + "&cursor=" + cursor);
            page.items().forEach(run -> seen.add(run.getLong("id")));
            cursor = page.json().getString("next");
        }
        assertThat(seen).isEqualTo(fires);

        api.awaitRuns("state=succeeded,failed&job=" + job, 5);
        assertThat(api.runs("state=scheduled&state=waiting&job=" + job))
                .hasSize(2)
                .allMatch(run -> !run.getString("message").isBlank());
        assertThat(api.get("jobs/" + job + "?recent=3").json().getJsonArray("recentRuns"))
                .hasSize(3);
        api.delete("jobs/" + job + "/history?before=").problem(400, "before");
        assertThat(api.delete("jobs/" + job + "/history").json().getInteger("deleted"))
                .isEqualTo(5);
        assertThat(api.runs("job=" + job)).isEmpty();
        assertThat(api.runs("state=scheduled&job=" + job)).hasSize(2);
    }

    @Test
    void runsWrittenAheadShowOnlyWhenAskedForAndAnEndedScheduleIsFinished() {
        long job = api.createJob("g", "ahead", "handler: echo, schedule: {every: 1s}");
        api.awaitRuns("state=scheduled&job=" + job, 3);
        assertThat(api.runs("job=" + job))
                .noneMatch(run -> run.getString("message").equals("Not due yet"));
        assertThat(api.get("overview/load?group=g")
                        .json()
                        .getJsonArray("firesPerMinute")
                        .getLong(1))
                .isGreaterThanOrEqualTo(60);
        api.delete("jobs/" + job).expect(204);

        api.createJob(
                "g", "once", "handler: echo, schedule: {at: '" + Instant.now().plusSeconds(2) + "'}");
        ApiClient.await(
                () -> api.get("jobs?state=finished").items(),
                jobs -> jobs.size() == 1 && jobs.get(0).getJsonObject("lastResult") != null);
    }

    @Test
    void killingAFireStopsEveryShardAndThenIsRefused() {
        long fire = api.trigger(api.createJob("g", "slow", "handler: sleep, param: '600000', shards: 3"));
        api.awaitRuns("state=running&fire=" + fire, 3);
        api.post("runs/" + fire + "/rerun").expect(409);
        api.post("fires/" + fire + "/kill").expect(202);

        assertThat(api.awaitFire(fire, "killed").getJsonArray("runs")).hasSize(3);
        api.post("runs/" + fire + "/kill").expect(409);
    }

    @Test
    void aBulkRerunRepeatsOnlyTheFailedShardAndOnlyOnce() {
        long job =
                api.createJob("g", "sharded", "handler: second-shard-fails, shards: 3, retry: {max: 1, backoff: 0s}");
        JsonObject failed = api.awaitFire(api.trigger(job, "param: north"), "failed");
        assertThat(failed.getJsonArray("runs")).hasSize(4);
        api.put("jobs/" + job, json("group: g, name: sharded, handler: echo, shards: 3"))
                .expect(200);

        assertThat(api.post("runs/rerun", json("dryRun: true, " + EVER + job))
                        .expect(200)
                        .json()
                        .getInteger("fires"))
                .isEqualTo(1);
        api.post("runs/rerun", json(EVER + job)).expect(202);
        assertThat(api.post("runs/rerun", json(EVER + job)).json().getInteger("fires"))
                .isZero();
        JsonObject again = api.awaitRuns("state=succeeded&job=" + job, 3).get(0);
        assertThat(again.getMap())
                .containsEntry("shardIndex", 1)
                .containsEntry("message", "north")
                .containsEntry("scheduledAt", failed.getString("scheduledAt"));
        api.awaitFire(
                api.post("fires/" + failed.getLong("id") + "/rerun")
                        .expect(202)
                        .json()
                        .getLong("fireId"),
                "succeeded");
    }

    @Test
    void aSkippedStretchIsRerunInOrderWithinThePeriodButADayOffIsNot() {
        long job = api.createJob("g", "missed", "handler: echo, enabled: false, schedule: {cron: '0 * * * *'}");
        String insert = """
                insert into run (id, fire_id, job_id, scheduled_at, ended_at, group_id, shard_index, shard_total, attempt, trigger, state, reason, instants, last_instant)
                select id, id, ?, ?::timestamptz, now(), 1, 0, 1, 1, 'schedule', 'skipped', ?::jsonb, 5, ?::timestamptz from nextval('run_id') id
                """;
        node.database().execute(insert, job, "2021-01-01T00:00Z", null, "2021-01-01T04:00Z");
        node.database()
                .execute(
                        insert,
                        job,
                        "2021-01-02T00:00Z",
                        Json.encode(Phrase.of(PassedOver.DAY_OFF, "cn").stored()),
                        "2021-01-02T04:00Z");
        // As release 0.1.0 recorded a day off.
        node.database()
                .execute(
                        insert.replace("reason", "message").replace("?::jsonb", "?"),
                        job,
                        "2021-01-03T00:00Z",
                        "Not a working day in the calendar cn",
                        "2021-01-03T04:00Z");

        assertThat(api.post("runs/rerun", json("from: '2021-01-01T01:30:00Z', to: '2021-01-01T04:00:00Z'"))
                        .expect(202)
                        .json()
                        .getInteger("fires"))
                .isEqualTo(2);
        assertThat(api.post("runs/rerun", json(EVER + job)).json().getInteger("fires"))
                .isEqualTo(3);
        assertThat(api.awaitRuns("state=succeeded&job=" + job, 5).stream()
                        .sorted(Comparator.comparing(run -> run.getLong("id")))
                        .map(run -> run.getString("scheduledAt").substring(11, 13)))
                .containsExactly("02", "03", "00", "01", "04");
    }

    @Test
    void aLogIsTheSamePagedWholeOrFollowed() {
        String log = "runs/" + api.trigger(api.createJob("g", "talker", "handler: long-log")) + "/log";
        CompletableFuture<ApiReply> followed = CompletableFuture.supplyAsync(
                () -> api.withHeader("Accept", "text/event-stream").get(log));
        ApiClient.await(() -> api.get(log + "?offset=-200&limit=200").text(), text -> text.contains("行 5999"));
        GO_ON.complete(null);
        String events = followed.join().text();
        String whole = api.get(log).text();

        assertThat(whole.lines()).hasSize(6001);
        assertThat(events).contains("event: end", "succeeded");
        assertThat(events.lines().filter(line -> line.contains("行"))).hasSize(6000);
        ApiReply first = api.get(log + "?limit=500000");
        assertThat(first.text()
                        + api.get(log + "?limit=500000&offset=" + first.header("Log-Next-Offset"))
                                .text())
                .isEqualTo(whole);
    }

    @Test
    void theStoredTailOutlivesItsExecutorWhoeverTakesItsAddress() {
        TestNode.RunningExecutor gone = node.executor("brief");
        long fire = api.trigger(api.createJob("brief", "a", "handler: echo, param: last words"));
        api.awaitFire(fire, "succeeded");
        gone.close();
        node.executor("heir", options -> options.port(URI.create(gone.address()).getPort()), executor -> {});

        ApiReply log = api.get("runs/" + fire + "/log");
        assertThat(log.header("Log-Source")).isEqualTo("tail");
        assertThat(log.text()).contains("last words");
    }

    @Test
    void aFailingJobNeedsAttention() {
        long job = api.createJob("g", "broken", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");

        assertThat(api.get("overview/attention").json().getJsonObject("failing").encode())
                .contains("broken");
        assertThat(api.get("jobs?state=failing").text()).contains("broken");
        assertThat(api.get("jobs/" + job + "/hours").items())
                .extracting(hour -> hour.getLong("failed"))
                .containsExactly(1L);
    }
}
