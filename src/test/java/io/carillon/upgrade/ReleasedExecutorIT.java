package io.carillon.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The executor of an earlier release, as its own process, under today's node. */
@EnabledIfSystemProperty(
        named = "carillon.released.jar",
        matches = ".+",
        disabledReason = "needs the fat jar of a release")
class ReleasedExecutorIT {
    @TempDir
    Path directory;

    @Test
    void itRunsLogsStopsGoesOutOfServiceAndDrains() {
        try (TestNode node = TestNode.start();
                CarillonProcess executor = CarillonProcess.mainClass(
                                System.getProperty("carillon.released.jar"),
                                "io.carillon.cli.Main",
                                "executor",
                                "--scheduler",
                                node.url(),
                                "--group",
                                "old",
                                "--port",
                                "0",
                                "--allow-scripts",
                                "--data-dir",
                                directory.toString())
                        .env("CARILLON_GROUP_TOKEN", node.api().createGroup("old"))
                        .start()) {
            ApiClient api = node.api();
            JsonObject address = JsonObject.of("address", executor.awaitUrl());
            long echo = api.createJob("old", "echo", "handler: echo, param: hello, shards: 3");
            long echoed = api.trigger(echo);
            api.awaitFire(echoed, "succeeded");
            assertThat(api.get("runs/" + echoed + "/log").text()).contains("hello");
            api.awaitFire(
                    api.trigger(api.createJob("old", "script", "script: {language: shell, source: 'exit 3'}")),
                    "failed");
            api.awaitFire(
                    api.trigger(api.createJob("old", "slow", "handler: sleep, param: '60000', timeout: 1s")),
                    "timed_out");

            long sleep = api.createJob("old", "sleep", "handler: sleep, param: '60000'");
            long killed = api.trigger(sleep);
            api.awaitFire(killed, "running");
            api.post("groups/old/out-of-service", address).expect(200);
            api.post("runs/" + killed + "/kill");
            api.awaitFire(killed, "killed");
            long waiting = api.trigger(echo);
            api.awaitFire(waiting, "waiting");
            api.post("groups/old/in-service", address).expect(200);
            api.awaitFire(waiting, "succeeded");

            long drained = api.trigger(sleep, "param: '3000'");
            api.awaitFire(drained, "running");
            executor.stop();
            api.awaitFire(drained, "succeeded");
        }
    }
}
