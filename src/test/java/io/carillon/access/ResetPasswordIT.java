package io.carillon.access;

import static io.carillon.testing.ApiClient.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResetPasswordIT {
    @TempDir
    Path dataDir;

    @Test
    void aPasswordIsRecoveredWhetherOrNotTheNodeRuns() throws IOException {
        try (CarillonProcess server = server()) {
            ApiClient anonymous = new ApiClient(server.awaitUrl(), null);
            String first = Files.readString(dataDir.resolve("admin-password")).strip();
            ApiClient session =
                    anonymous.withHeader("Cookie", People.cookie(People.attempt(anonymous, "admin", first)));
            IntStream.range(0, 5)
                    .forEach(
                            i -> People.attempt(anonymous, "admin", "forgotten").expect(401));

            People.attempt(anonymous, "admin", reset()).expect(200);
            await(() -> session.get("session").status(), status -> status == 401);
            server.stop();
            assertThat(server.output()).doesNotContain(first);
        }
        String password = reset();
        try (CarillonProcess server = server()) {
            People.attempt(new ApiClient(server.awaitUrl(), null), "admin", password)
                    .expect(200);
            server.stop();
        }
    }

    private CarillonProcess server() {
        return CarillonProcess.command("server", "--port", "0", "--data-dir", dataDir.toString())
                .start();
    }

    private String reset() {
        try (CarillonProcess command = CarillonProcess.command("reset-password", "--data-dir", dataDir.toString())
                .start()) {
            assertThat(command.awaitExit()).as(command.output()).isZero();
            return command.stdout().strip();
        }
    }
}
