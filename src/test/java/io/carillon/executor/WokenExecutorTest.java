package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real executor process is frozen until a real node has given its runs up. */
class WokenExecutorTest {
    @TempDir
    Path directory;

    @Test
    void itCancelsTheRunsThatWereReplacedAndNoOthers() {
        try (TestNode node = TestNode.start();
                CarillonProcess frozen = CarillonProcess.command(
                                "executor",
                                "--scheduler",
                                node.url(),
                                "--group",
                                "g",
                                "--port",
                                "0",
                                "--drain-timeout",
                                "0s",
                                "--data-dir",
                                directory.toString())
                        .env("CARILLON_GROUP_TOKEN", node.api().createGroup("g"))
                        .start()) {
            ApiClient api = node.api();
            frozen.awaitLine("Registered in group");
            long replaced = api.trigger(api.createJob(
                    "g", "retried", "handler: sleep, param: '600000', retry: {max: 1, backoff: 1h, maxBackoff: 1h}"));
            long alone = api.trigger(api.createJob("g", "once", "handler: sleep, param: '600000'"));
            api.awaitRuns("state=running", 2);

            frozen.freeze();
            api.awaitRuns("state=lost", 2);
            frozen.resume();

            JsonObject late = ApiClient.await(
                    () -> api.get("runs/" + replaced).json().getJsonObject("lateResult"), Objects::nonNull);
            assertThat(late.getString("message")).contains("another attempt replaced it");
            assertThat(api.get("runs/" + alone).json().getJsonObject("lateResult"))
                    .isNull();
        }
    }
}
