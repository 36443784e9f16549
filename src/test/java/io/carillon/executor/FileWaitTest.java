package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.RunResult;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWaitTest extends Rig {
    @TempDir
    Path root;

    @Test
    void waitsUntilTheFileIsThereAndHasStoppedGrowing() throws IOException {
        Path file = root.resolve("later/cards.csv");
        deploy(options().fileFolders(root.toString()));
        send(run(
                1,
                "file",
                JsonObject.of("path", file.toString(), "quietFor", "1500ms").encode()));
        eventually().until(() -> page(1, 0, 1000).text().contains("Waiting for"));

        Files.createDirectories(file.getParent());
        Files.writeString(file, "12");
        eventually().until(() -> page(1, 0, 1000).text().contains("2 bytes"));
        long grownAt = System.currentTimeMillis();
        Files.writeString(file, "345", StandardOpenOption.APPEND);

        RunResult result = scheduler.result(1);
        assertThat(result.message()).isEqualTo(file.toString());
        assertThat(result.log()).contains("5 bytes");
        assertThat(result.endedAt()).isGreaterThanOrEqualTo(grownAt + 1400);
    }

    @Test
    void looksOnlyInTheAllowedFolders() throws IOException {
        Path inbox = Files.createDirectory(root.resolve("in"));
        Path outside = Files.writeString(root.resolve("in-private"), "x");
        Files.createSymbolicLink(inbox.resolve("link"), outside);
        deploy(options().fileFolders(inbox.toString()));

        long id = 0;
        for (Path path :
                List.of(outside, inbox.resolve("../in-private"), inbox.resolve("link"), root.resolve("absent"))) {
            assertThat(resultOf(run(++id, "file", path.toString())).message()).contains("fileFolders");
        }
        assertThat(resultOf(run(++id, "file", inbox.toString())).message()).contains("not a file");
        assertThat(resultOf(run(++id, "file", "in/a.csv")).message()).contains("an absolute path");
        assertThat(resultOf(run(++id, "file", "{path")).message()).contains("an absolute path");
        assertThat(resultOf(run(++id, "file", inbox + "/never").put("timeoutMs", 50))
                        .state())
                .isEqualTo(RunResult.State.TIMED_OUT);
    }
}
