package io.carillon.upgrade;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.CarillonProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Opens what each version left behind with today's code. Nothing here may depend on how long ago that was. */
class UpgradeIT {
    @TestFactory
    Stream<DynamicTest> anInstallationOfEachVersionIsWholeAndGoesOnWorking(@TempDir Path homes) throws IOException {
        return Fixture.all().stream()
                .map(folder -> dynamicTest(
                        folder.getFileName().toString(), () -> open(folder, homes.resolve(folder.getFileName()))));
    }

    @Test
    void fixturesNameNoRealAddressThatANodeWouldCall() throws IOException {
        assertThat(Fixture.all())
                .isNotEmpty()
                .allSatisfy(folder -> assertThat(Files.readAllLines(folder.resolve("database.sql")))
                        .filteredOn(
                                Pattern.compile("https?://(?!\\w+\\.invalid)").asPredicate())
                        .isEmpty());
    }

    private static void open(Path folder, Path home) throws Exception {
        try (Installation installation = new Installation(home)) {
            Fixture fixture = installation.fixture(folder);
            fixture.restore(installation.database);
            fixture.copyDirectory("node", home);
            Path spool = fixture.copyDirectory("executor", home).resolve("billing/spool");
            assertThat(spooled(spool)).isPositive();
            installation.openGate();
            JsonObject facts = fixture.json("facts.json");
            // The executor is first: a node that did not hear from it for 15 s would take the spooled run for lost.
            try (CarillonProcess executor =
                    installation.executor(facts.getString("groupToken")).start()) {
                executor.awaitUrl();
                try (CarillonProcess node = installation.node().args("--hold").start()) {
                    node.awaitUrl();
                    ApiClient api = installation.api(installation.secret("admin-token"));
                    Replies.check(api, fixture.json("replies.json"));
                    credentialsHold(installation, facts);
                    api.awaitFire(facts.getLong("spooledFire"), "succeeded");
                    await(() -> spooled(spool), files -> files == 0);
                    await(
                            () -> api.get("groups/billing").json().getJsonArray("executors"),
                            executors -> !executors.isEmpty());
                    logsAreRead(api, facts);

                    Instant released = Instant.now();
                    api.post("cluster/release").expect(200);
                    unfinishedWorkEnds(api, facts);
                    newWorkRuns(installation, api, facts, released);
                    executor.stop();
                }
            }
        }
    }

    private static int spooled(Path spool) {
        return FileUtils.listFiles(spool.toFile(), new String[] {"json"}, true).size();
    }

    private static void credentialsHold(Installation installation, JsonObject facts) throws IOException {
        ApiClient anonymous = installation.api(null);
        anonymous
                .post("session", JsonObject.of("name", "admin", "password", installation.secret("admin-password")))
                .expect(200);
        anonymous.post("session", facts.getJsonObject("login")).expect(200);
        assertThat(installation.api(facts.getString("apiToken")).get("groups").items())
                .extracting(group -> group.getString("name"))
                .containsExactly("billing");
    }

    private static void logsAreRead(ApiClient api, JsonObject facts) {
        ApiReply log = api.get("runs/" + facts.getLong("loggedRun") + "/log").expect(200);
        assertThat(log.header("Log-Source")).isEqualTo("executor");
        assertThat(log.text()).contains("报告 one");
        assertThat(api.get("runs/" + facts.getLong("spooledFire") + "/log").text())
                .containsSubsequence("before", "after");
    }

    private static void unfinishedWorkEnds(ApiClient api, JsonObject facts) {
        api.awaitFire(facts.getLong("queuedFire"), "succeeded");
        assertThat(api.runs("job=" + Contents.id(api, "jobs", "gated"))).hasSize(2);

        long awaiting = facts.getLong("awaitingFlowRun");
        api.post("flow-runs/" + awaiting + "/approve", json("step: report")).expect(200);
        JsonObject last = Contents.awaitFlowRun(api, awaiting, "succeeded")
                .getJsonArray("steps")
                .getJsonObject(1);
        assertThat(last.getString("message")).isEqualTo("20270201\n20270201");

        long failed = facts.getLong("failedFlowRun");
        api.post("flow-runs/" + failed + "/skip", json("step: broken, reason: done by hand"))
                .expect(200);
        Contents.awaitFlowRun(api, failed, "succeeded");
    }

    private static void newWorkRuns(Installation installation, ApiClient api, JsonObject facts, Instant released) {
        for (String name : List.of("cron", "every", "delay")) {
            api.awaitRuns("state=succeeded&job=" + Contents.id(api, "jobs", name) + "&from=" + released, 1);
        }
        assertThat(api.get("jobs/" + Contents.id(api, "jobs", "at")).json().getString("nextFireAt"))
                .isEqualTo("2126-01-31T10:30:00Z");
        assertThat(api.trigger(Contents.id(api, "jobs", "settle"), "idempotencyKey: first"))
                .isEqualTo(facts.getLong("keyedFire"));

        long fire = api.trigger(api.createJob("billing", "added", "handler: fail, param: after the upgrade"));
        assertThat(fire).isGreaterThan(facts.getLong("queuedFire"));
        await(
                () -> installation.receiver.at("/ops"),
                messages -> messages.stream()
                        .anyMatch(message -> message.body().contains("after the upgrade")
                                && message.headers().contains("webhook-signature")));
    }
}
