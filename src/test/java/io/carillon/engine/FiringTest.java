package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FiringTest extends EngineCase {
    @Test
    void aCronJobFiresEachInstantOnceAndNeverEarly() {
        long job = job("handler: note, schedule: {cron: '* * * * * ?'}");
        List<Probe.Start> starts = probe.await(job, 3);
        pause(job);
        assertConsecutive(starts, Duration.ofSeconds(1));
        assertThat(starts).allMatch(start -> !start.at().isBefore(start.scheduledAt()));
        JsonObject stored = awaitRun(starts.get(0).runId(), "succeeded");
        assertThat(Instant.parse(stored.getString("scheduledAt")))
                .isEqualTo(starts.get(0).scheduledAt());
        assertThat(stored.getString("message")).isEqualTo("shard 0");
    }

    @Test
    void pauseAndDeleteWithdrawWhatWasAlreadyWrittenAhead() {
        long paused = job("handler: note, schedule: {every: 200ms}");
        long deleted = job("handler: note, schedule: {every: 200ms}");
        long witness = job("handler: note, schedule: {every: 200ms}");
        probe.await(deleted, 1);
        assertThat(api.runs("state=scheduled&job=" + paused)).isNotEmpty();
        pause(paused);
        api.delete("jobs/" + deleted).expect(204);
        Instant answered = Instant.now();
        ApiClient.await(
                () -> probe.of(witness),
                starts -> starts.stream().anyMatch(start -> start.scheduledAt().isAfter(answered.plusSeconds(1))));
        pause(witness);
        assertThat(Stream.of(paused, deleted).flatMap(job -> probe.of(job).stream()))
                .allMatch(start -> !start.scheduledAt().isAfter(answered));
        assertThat(node.database()
                        .number(
                                "select count(*) from live_run where job_id in (?, ?) and due_at > now()",
                                paused,
                                deleted))
                .isZero();
    }

    @Test
    void editsNeitherLoseNorDoubleAnInstant() {
        long job = job("handler: note, schedule: {every: 100ms}");
        for (int edit = 0; edit < 12; edit++) {
            probe.await(job, 2 * edit);
            JsonObject stored = api.get("jobs/" + job).json();
            api.put(
                            "jobs/" + job,
                            stored.put("route", edit % 2 == 0 ? "first" : "last")
                                    .put("param", "p" + edit))
                    .expect(200);
        }
        Instant edited = Instant.now();
        List<Probe.Start> starts = ApiClient.await(
                () -> probe.of(job),
                seen -> seen.get(seen.size() - 1).scheduledAt().isAfter(edited));
        pause(job);
        assertConsecutive(starts, Duration.ofMillis(100));
        assertThat(starts.get(starts.size() - 1))
                .extracting(Probe.Start::param, Probe.Start::executor)
                .containsExactly("p11", addresses.get(1));
    }

    @Test
    void killingARunThatIsFarAheadAndThenEditingKeepsTheInstantsBeforeIt() {
        long job = job("handler: note, schedule: {every: 500ms}");
        long furthest = api.awaitRuns("state=scheduled&job=" + job, 8).get(0).getLong("id");
        api.post("runs/" + furthest + "/kill");
        awaitRun(furthest, "cancelled");
        api.put("jobs/" + job, api.get("jobs/" + job).json().put("route", "first"))
                .expect(200);
        List<Probe.Start> starts = probe.await(job, probe.of(job).size() + 3);
        pause(job);
        assertConsecutive(starts, Duration.ofMillis(500));
    }

    @Test
    void aDelayCountsFromTheEndOfTheLastFire() {
        long job = job("handler: gate, schedule: {delay: 300ms}");
        long first = probe.await(job, 1).get(0).runId();
        awaitRun(first, "running");
        assertThat(api.runs("job=" + job)).hasSize(1);
        Instant released = Instant.now();
        probe.open(first);
        Probe.Start second = probe.await(job, 2).get(1);
        pause(job);
        probe.open(second.runId());
        assertThat(second.scheduledAt()).isAfter(released.plusMillis(299));
    }

    @Test
    void aScheduleThatEndsFiresItsLastTimeOnceAndIsFinished() {
        Instant at = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        long job = job("handler: note, schedule: {at: '" + at + "'}");
        assertThat(api.get("jobs/" + job).json().getBoolean("finished")).isFalse();
        ApiClient.await(() -> api.get("jobs/" + job).json().getBoolean("finished"), finished -> finished);
        api.awaitRuns("state=succeeded&job=" + job, 1);
        assertThat(probe.of(job)).extracting(Probe.Start::scheduledAt).containsExactly(at);
    }

    @Test
    void aScheduleKeepsToItsStartAndEndWithOneJitterForAllItsInstants() {
        Instant start = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.SECONDS);
        long job = job("handler: note, schedule: {every: 300ms, jitter: 200ms, start: '%s', end: '%s'}"
                .formatted(start, start.plusMillis(899)));
        ApiClient.await(() -> api.get("jobs/" + job).json().getBoolean("finished"), finished -> finished);
        List<Probe.Start> starts = probe.of(job);
        assertConsecutive(starts, Duration.ofMillis(300));
        assertThat(starts)
                .hasSize(3)
                .first()
                .extracting(Probe.Start::scheduledAt)
                .matches(first -> !first.isBefore(start) && first.isBefore(start.plusMillis(200)));
    }

    @Test
    void aTriggerForLaterWaitsForItsInstantAndCanBeKilledMeanwhile() {
        long job = job("handler: note, param: own");
        Instant at = Instant.now().plusMillis(2500).truncatedTo(ChronoUnit.MILLIS);
        long soon = api.trigger(job, "at: '" + at + "', param: other");
        long tomorrow = api.trigger(job, "at: '" + at.plus(Duration.ofDays(1)) + "'");
        api.post("runs/" + tomorrow + "/kill");
        awaitRun(tomorrow, "cancelled");
        awaitRun(soon, "succeeded");
        assertThat(probe.of(job))
                .singleElement()
                .matches(start -> start.param().equals("other") && !start.at().isBefore(at));
    }

    @Test
    void aCorruptJobIsFlaggedAndTheOthersFire() {
        long corrupt = job("handler: note, enabled: false, schedule: {cron: '* * * * * ?'}");
        node.database()
                .execute(
                        "update job set spec = jsonb_set(spec, '{schedule,zone}', '\"Mars/Olympus\"'), enabled = true, version = 9 where id = ?",
                        corrupt);
        node.database().execute("update job_schedule set next_at = now(), version = 9 where job_id = ?", corrupt);
        long sound = job("handler: note, schedule: {every: 200ms}");
        assertThat(api.awaitRuns("state=skipped&job=" + corrupt, 1).get(0).getString("message"))
                .contains("Mars/Olympus");
        assertThat(api.get("jobs?state=flagged").items())
                .extracting(job -> job.getLong("id"))
                .containsExactly(corrupt);
        probe.await(sound, 2);
        pause(sound);
    }

    @Test
    void aResultThatFindsNoPartitionIsStoredOnceThereIsOne() {
        node.database()
                .execute(
                        "do $$ begin execute 'drop table run_' || to_char(now() at time zone 'UTC', 'YYYYMMDD'); end $$");
        long job = job("handler: note");
        awaitRun(api.trigger(job), "succeeded");
        assertThat(probe.of(job)).hasSize(1);
    }

    private static void assertConsecutive(List<Probe.Start> starts, Duration period) {
        Instant first = starts.get(0).scheduledAt();
        assertThat(starts)
                .extracting(Probe.Start::scheduledAt)
                .containsExactlyElementsOf(IntStream.range(0, starts.size())
                        .mapToObj(i -> first.plus(period.multipliedBy(i)))
                        .toList());
    }
}
