package io.carillon.job;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Why a job did not run is always on record: a pause, a hold, a move. */
class PausesTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor("g");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aPauseSaysWhoAndWhyEndsByItselfAndLeavesOneRecord() {
        long job = api.createJob("g", "ticking", "handler: echo, schedule: {every: 1s}");
        api.awaitRuns("state=succeeded&job=" + job, 1);
        api.post("jobs/" + job + "/pause", json("until: '2020-01-01T00:00:00Z'"))
                .problem(400, "until");
        api.post("jobs/" + job + "/pause", json("reason: first")).expect(200);
        Instant until = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        JsonObject pause = api.post("jobs/" + job + "/pause", json("reason: ledger upgrade, until: '" + until + "'"))
                .json()
                .getJsonObject("pause");
        assertThat(pause.getMap()).containsEntry("reason", "ledger upgrade").containsEntry("until", until.toString());
        assertThat(pause.getString("by")).isNotBlank();

        api.awaitRuns("state=succeeded&from=" + until + "&job=" + job, 1);
        assertThat(api.get("jobs/" + job).json().getMap())
                .containsEntry("enabled", true)
                .containsEntry("pause", null);
        List<JsonObject> runs = new ArrayList<>(api.runs("job=" + job));
        Collections.reverse(runs);
        assertThat(runs)
                .filteredOn(run -> run.getString("state").equals("skipped"))
                .singleElement()
                .extracting(run -> run.getString("message"))
                .isEqualTo("The job was paused by " + pause.getString("by") + ": ledger upgrade");
        for (int i = 1; i < runs.size(); i++) {
            JsonObject before = runs.get(i - 1);
            assertThat(runs.get(i).getInstant("scheduledAt"))
                    .as("no instant is missing or doubled")
                    .isEqualTo(before.getInstant("scheduledAt").plusSeconds(before.getLong("instants")));
        }
        assertThat(api.post("runs/rerun", json("from: '2020-01-01T00:00:00Z', to: '2100-01-01T00:00:00Z', job: " + job))
                        .json()
                        .getInteger("fires"))
                .isZero();
        api.delete("jobs/" + job).expect(204);
    }

    @Test
    void aPauseBySavingIsSignedAndItsRecordIsNeitherAResultNorAnAlert() {
        String settings = "group: g, name: nightly, handler: echo, schedule: {cron: '30 2 * * *'}";
        long job = api.post("jobs", json(settings)).id();
        long fire = api.trigger(job);
        api.awaitFire(fire, "succeeded");
        assertThat(api.put("jobs/" + job, json(settings + ", enabled: false"))
                        .json()
                        .getJsonObject("pause")
                        .getString("by"))
                .isNotBlank();
        node.database().execute("update job_pause set since = since - interval '3 days' where job_id = ?", job);
        JsonObject resumed = api.post("jobs/" + job + "/resume").json();
        assertThat(api.runs("state=skipped&job=" + job))
                .singleElement()
                .extracting(run -> run.getLong("instants"))
                .isEqualTo(3L);
        assertThat(resumed.getJsonObject("lastResult").getLong("fireId")).isEqualTo(fire);
        assertThat(node.database().number("select count(*) from alert where job_id = ?", job))
                .isZero();
    }

    @Test
    void aHeldRunSaysSo() {
        long job = api.createJob("g", "held", "handler: echo");
        api.post("cluster/hold").expect(200);
        long fire = api.trigger(job);
        String message = api.get("fires/" + fire).json().getString("message");
        api.post("cluster/release").expect(200);
        assertThat(message).contains("held");
        api.awaitFire(fire, "succeeded");
    }

    @Test
    void aTriggerForLaterFollowsItsJobToAnotherGroup() {
        String other = node.executor("other").address();
        long job = api.createJob("g", "mover", "handler: echo");
        long fire = api.trigger(job, "at: '2099-01-01T00:00:00Z'");
        api.put("jobs/" + job, json("group: other, name: mover, handler: echo, param: theirs"))
                .expect(200);
        node.database().execute("update live_run set due_at = now(), intake_at = now() where id = ?", fire);
        api.awaitFire(fire, "succeeded");
        assertThat(api.get("runs/" + fire).json().getMap())
                .containsEntry("executor", other)
                .containsEntry("group", "other");
    }

    @Test
    void aFireThatItsOwnerHoldsAlreadyIsCancelledWhenItsJobMoves() {
        api.createGroup("far");
        long job = api.createJob("g", "busy", "handler: sleep, param: '600000'");
        long running = api.trigger(job);
        api.awaitFire(running, "running");
        long queued = api.trigger(job);
        api.awaitFire(queued, "waiting");
        api.put("jobs/" + job, json("group: far, name: busy, handler: echo")).expect(200);
        api.post("fires/" + running + "/kill").expect(202);
        assertThat(api.awaitFire(queued, "cancelled").getString("message")).contains("moved");
    }

    @Test
    void aDryRunListsTheJobsThatABulkActionIsThenGiven() {
        long first = api.createJob("g", "bulk-1", "handler: echo");
        JsonArray ids = api.post("jobs/bulk", json("action: pause, filter: {q: bulk-}, dryRun: true"))
                .json()
                .getJsonArray("ids");
        assertThat(ids).containsExactly((int) first);
        api.createJob("g", "bulk-2", "handler: echo");
        api.post("jobs/bulk", json("action: delete, reason: x").put("ids", ids)).problem(400, "reason");
        api.post("jobs/bulk", json("action: pause, reason: audit").put("ids", ids))
                .expect(200);
        assertThat(api.get("jobs?q=bulk-&enabled=false").items())
                .singleElement()
                .extracting(job -> job.getJsonObject("pause").getString("reason"))
                .isEqualTo("audit");
    }
}
