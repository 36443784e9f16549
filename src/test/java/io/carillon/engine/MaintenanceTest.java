package io.carillon.engine;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaintenanceTest extends EngineCase {
    @Test
    void nothingStartsInsideAWindowAndInstantsFollowTheirMisfirePolicy() {
        node.executor("closed", options -> options.maxAsyncRuns(1), probe.handlers());
        long gate = job("closed", "handler: gate");
        long running = api.trigger(gate);
        probe.await(gate, 1);
        long plain = job("closed", "handler: note, overlap: skip");
        long queuedInExecutor = api.trigger(plain);

        Instant from = Instant.now();
        plan("closed", "{from: '%s', until: '%s'}".formatted(from, from.plusSeconds(3600)));
        awaitPostponed(queuedInExecutor);
        probe.open(running);
        api.awaitFire(running, "succeeded");
        long triggered = api.trigger(job("closed", "handler: note"));
        Instant first = Instant.now().plusMillis(1500);
        String schedule = "handler: note, schedule: {every: 200ms, start: '%s', end: '%s'}, "
                .formatted(first, first.plusMillis(900));
        long skips = job("closed", schedule + "misfire: skip");
        long once = job("closed", schedule + "misfire: fire_once, overlap: skip");
        long catches = job("closed", schedule + "misfire: catch_up, catchUpLimit: 3");

        awaitPostponed(triggered);
        api.awaitFire(api.trigger(job("handler: note")), "succeeded");
        assertThat(api.awaitRuns("state=skipped&job=" + skips, 5).get(0).getString("message"))
                .isEqualTo("Due in a maintenance window; misfire is skip");
        api.awaitRuns("state=skipped&job=" + once, 4);
        api.awaitRuns("state=skipped&job=" + catches, 2);
        assertThat(Stream.of(plain, skips, once, catches).map(probe::of)).allMatch(List::isEmpty);

        plan("closed", "");

        api.awaitFire(queuedInExecutor, "succeeded");
        api.awaitFire(triggered, "succeeded");
        assertThat(probe.await(catches, 3))
                .extracting(Probe.Start::scheduledAt)
                .isSorted()
                .hasSize(3);
        assertThat(probe.await(once, 1))
                .extracting(Probe.Start::scheduledAt)
                .containsExactly(probe.of(catches).get(2).scheduledAt());
        assertThat(probe.of(skips)).isEmpty();
    }

    @Test
    void aWindowEndsByItselfAndCountsAgainstNoWaitForAnExecutor() {
        api.createGroup("down");
        Instant until = Instant.now().plusSeconds(3);
        plan("down", "{from: '%s', until: '%s'}".formatted(until.minusSeconds(60), until));
        long fire = api.trigger(job("down", "handler: note, executorWait: 1s"));

        JsonObject run = runsOf(fire, "failed").get(0);

        assertThat(Instant.parse(run.getString("endedAt"))).isAfter(until.plusMillis(900));
    }

    @Test
    void aRecurringWindowIsShownAndABadOneRefused() {
        api.createGroup("weekly");
        JsonObject group =
                plan("weekly", "{cron: '0 0 2 1 1 ? 2090', duration: 2h, zone: Asia/Shanghai, reason: patching}");
        assertThat(group.getString("nextMaintenance")).isEqualTo("2089-12-31T18:00:00Z");
        assertThat(group.getString("maintenanceUntil")).isNull();
        assertThat(api.put("groups/weekly", group).expect(200).json()).isEqualTo(group);
        api.put("groups/weekly", json("title: Says nothing of windows")).expect(200);
        api.post("apply", json("groups: [{name: weekly}]")).expect(200);
        assertThat(api.get("groups/weekly").json().getValue("maintenance")).isEqualTo(group.getValue("maintenance"));

        Map.of(
                        "{}", "maintenance[0]",
                        "{cron: '0 2 * * *'}", "maintenance[0].duration",
                        "{cron: 'often', duration: 1h}", "maintenance[0].cron",
                        "{cron: '0 2 * * *', duration: 1h, until: '2090-01-01T00:00:00Z'}", "maintenance[0].until",
                        "{from: '2090-01-01T00:00:00Z', until: '2090-01-01T00:00:00Z'}", "maintenance[0].until")
                .forEach((window, field) -> api.put("groups/weekly", json("maintenance: [" + window + "]"))
                        .problem(400, field));
    }

    private JsonObject plan(String group, String window) {
        return api.put("groups/" + group, json("maintenance: [" + window + "]"))
                .expect(200)
                .json();
    }

    private void awaitPostponed(long runId) {
        await(
                () -> api.get("runs/" + runId).json().getString("message"),
                message -> String.valueOf(message).startsWith("Waiting for the maintenance window"));
    }
}
