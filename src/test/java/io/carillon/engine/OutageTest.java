package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Outages are made by moving the stored times back while no node runs. */
class OutageTest {
    private final Probe probe = new Probe();
    private final TestDatabase database = TestDatabase.create();

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void afterAnOutageEveryMissedInstantRunsOrIsOnRecordByItsPolicy() {
        Map<String, Long> jobs = new HashMap<>();
        try (TestNode node = TestNode.on(database, Map.of())) {
            node.api().createGroup("g");
            Map.of(
                            "once",
                            "misfire: fire_once",
                            "skip",
                            "misfire: skip",
                            "catchUp",
                            "misfire: catch_up, catchUpLimit: 3",
                            "stale",
                            "tooLate: 1s",
                            "paused",
                            "enabled: false")
                    .forEach((name, policy) -> jobs.put(
                            name, node.api().createJob("g", name, "handler: note, schedule: {every: 1h}, " + policy)));
        }
        database.execute("update job set anchor = anchor - interval '630 minutes', version = 2");
        database.execute("update job_schedule set next_at = next_at - interval '630 minutes', version = 2");
        database.execute("update installation set alive_at = now() - interval '630 minutes'");
        try (TestNode node = TestNode.on(database, Map.of())) {
            ApiClient api = node.api();
            node.executor("g", probe.handlers());
            api.post("jobs/" + jobs.get("paused") + "/resume").expect(200);
            Map.of("once", 9L, "skip", 10L, "catchUp", 7L, "stale", 10L)
                    .forEach((name, skipped) -> assertThat(api.awaitRuns("state=skipped&job=" + jobs.get(name), 1))
                            .as(name)
                            .extracting(run -> run.getLong("instants"))
                            .containsExactly(skipped));
            Instant last = Instant.parse(api.runs("job=" + jobs.get("once") + "&state=skipped")
                            .get(0)
                            .getString("lastInstant"))
                    .plus(Duration.ofHours(1));
            assertThat(probe.await(jobs.get("once"), 1))
                    .extracting(Probe.Start::scheduledAt)
                    .containsExactly(last);
            assertThat(probe.await(jobs.get("catchUp"), 3))
                    .extracting(Probe.Start::scheduledAt)
                    .hasSize(3)
                    .isSorted();
            assertThat(api.runs("job=" + jobs.get("paused"))).isEmpty();

            JsonObject period = JsonObject.of(
                    "job",
                    jobs.get("skip"),
                    "from",
                    Instant.now().minus(Duration.ofDays(1)).toString(),
                    "to",
                    Instant.now().toString());
            assertThat(probe.of(jobs.get("skip"))).isEmpty();
            api.post("runs/rerun", period);
            assertThat(probe.await(jobs.get("skip"), 10))
                    .extracting(Probe.Start::scheduledAt)
                    .doesNotHaveDuplicates()
                    .isSorted();
        }
    }

    @Test
    void aHoldFiresNothingAndItsReleaseTreatsWhatWasWrittenAheadAsAMisfire() {
        try (TestNode node = TestNode.on(database, Map.of(Setting.MISFIRE_THRESHOLD, "1s"))) {
            ApiClient api = node.api();
            node.executor("g", probe.handlers());
            long job = api.createJob("g", "often", "handler: note, misfire: skip, schedule: {every: 500ms}");
            long onDemand = api.createJob("g", "on-demand", "handler: note");
            probe.await(job, 1);
            api.post("cluster/hold");
            ApiClient.await(
                    () -> database.number("select count(*) from slice where owner is not null and not sending"),
                    held -> held == 32);
            long trigger = api.trigger(onDemand);
            ApiClient.await(
                    () -> database.number(
                            "select count(*) from live_run where job_id = ? and due_at < now() - interval '2 s'", job),
                    overdue -> overdue > 1);
            assertThat(probe.of(onDemand)).isEmpty();
            int before = probe.of(job).size();
            api.post("cluster/release");
            api.awaitFire(trigger, "succeeded");
            List<Probe.Start> starts = probe.await(job, before + 3);
            List<JsonObject> skipped = api.awaitRuns("state=skipped&job=" + job, 2);
            assertThat(skipped)
                    .allMatch(run -> run.getString("message").startsWith("Missed while no scheduler node was firing"));
            long instants = Duration.between(
                                            starts.get(0).scheduledAt(),
                                            starts.get(starts.size() - 1).scheduledAt())
                                    .toMillis()
                            / 500
                    + 1;
            assertThat(starts.size()
                            + skipped.stream()
                                    .mapToLong(run -> run.getLong("instants", 1L))
                                    .sum())
                    .isEqualTo(instants);
        }
    }

    @Test
    void twoNodesShareTheSlicesAndOneThatStopsHandsOverItsQueues() {
        try (TestNode staying = TestNode.on(database, Map.of())) {
            ApiClient api = staying.api();
            staying.executor("g", probe.handlers());
            List<Long> jobs = IntStream.range(0, 32)
                    .mapToObj(i -> api.createJob("g", "job-" + i, "handler: gate"))
                    .toList();
            Map<Long, List<Long>> runs = new HashMap<>();
            try (TestNode leaving = TestNode.on(database, Map.of())) {
                ApiClient.await(
                        () -> database.number(
                                "select count(*) from (select from slice where owner is not null group by owner having count(*) = 16) halves"),
                        halves -> halves == 2);
                assertThat(database.number("select count(*) from node where started_at > now() - interval '2 s'"))
                        .as("nodes that got slices while they were starting")
                        .isZero();
                jobs.forEach(job ->
                        runs.put(job, List.of(api.trigger(job), leaving.api().trigger(job), api.trigger(job))));
                jobs.forEach(job -> probe.open(runs.get(job).get(0)));
                jobs.forEach(job -> assertThat(probe.await(job, 2)).hasSize(2));
            }
            ApiClient.await(() -> database.number("select count(owner) from slice"), owned -> owned == 32);
            jobs.forEach(job -> assertThat(probe.of(job)).hasSize(2));
            runs.values().forEach(queue -> queue.forEach(probe::open));
            api.awaitRuns("state=succeeded", 96);
            jobs.forEach(job ->
                    assertThat(probe.of(job)).extracting(Probe.Start::runId).containsExactlyElementsOf(runs.get(job)));
        }
    }
}
