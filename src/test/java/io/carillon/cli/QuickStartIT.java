package io.carillon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.vertx.core.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickStartIT {
    @Test
    void theReadmesLinesRunAJobThatOutlivesAKillOfTheServer(@TempDir Path home) throws Exception {
        String jar = System.getProperty("carillon.jar");
        Assumptions.assumeTrue(jar != null, "needs the fat jar");
        String port = String.valueOf(FreePort.find());
        String lines = Arrays.stream(Files.readString(Path.of("README.md")).split("```(sh)?"))
                .filter(block -> block.contains("api groups"))
                .findFirst()
                .orElseThrow()
                .replace("target/carillon.jar", jar)
                .replace("8080", port)
                .replace(" &\n", " --port 0 >executor.log 2>&1 & echo $! >executor.pid\n")
                .replace("sleep 5; ", "");
        CarillonProcess.Launch launch =
                CarillonProcess.command("server", "--port", port).directory(home);
        try (CarillonProcess first = launch.start()) {
            ApiClient api = new ApiClient(
                    first.awaitUrl(),
                    Files.readString(home.resolve("carillon-data/admin-token")).strip());
            assertThat(new ProcessBuilder("bash", "-ec", lines)
                            .directory(home.toFile())
                            .redirectOutput(home.resolve("out").toFile())
                            .start()
                            .waitFor())
                    .isZero();
            try {
                JsonObject before =
                        api.awaitRuns("group=billing&state=succeeded", 1).get(0);
                assertThat(before.getString("message")).isEqualTo("hi");
                first.kill();
                try (CarillonProcess second = launch.start()) {
                    second.awaitUrl();
                    Instant back = Instant.now();
                    assertThat(api.get("runs/" + before.getLong("id"))
                                    .expect(200)
                                    .json())
                            .isEqualTo(before);
                    api.awaitRuns("state=succeeded&from=" + back, 1);
                    assertThat(api.runs("state=succeeded"))
                            .extracting(run -> run.getString("scheduledAt"))
                            .doesNotHaveDuplicates();
                }
            } finally {
                ProcessHandle.of(Long.parseLong(
                                Files.readString(home.resolve("executor.pid")).strip()))
                        .ifPresent(executor -> {
                            executor.destroyForcibly();
                            executor.onExit().join();
                        });
            }
        }
    }
}
