package io.carillon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.carillon.protocol.Registration;
import io.carillon.testing.CarillonProcess;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class ExecutorCommandIT {
    private final Map<String, Registration> received = new ConcurrentHashMap<>();
    private HttpServer scheduler;

    @TempDir
    Path dataDir;

    @BeforeEach
    void startScheduler(Vertx vertx) {
        scheduler = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    received.put(request.path(), Registration.fromJson(body.toJsonObject()));
                    request.response().end(JsonObject.of("code", 200).encode());
                }))
                .listen(0, "127.0.0.1")
                .await();
    }

    @Test
    void itRegistersItsHandlersAndLeavesOnAStop() {
        try (CarillonProcess executor = executor()
                .args("--port", "0", "--allow-scripts=shell", "--drain-timeout", "5s", "--log-format", "json")
                .env("CARILLON_GROUP_TOKEN", "a-token-for-tests")
                .start()) {
            String url = executor.awaitUrl();
            await().atMost(Duration.ofSeconds(60)).until(() -> received.containsKey("/api/registry"));
            Registration registration = received.get("/api/registry");
            assertThat(registration.group()).isEqualTo("billing");
            assertThat(registration.address()).isEqualTo(url).startsWith("http://127.0.0.1:");
            assertThat(registration.handlers()).contains("echo", "sleep", "fail");
            assertThat(registration.scripts()).containsExactly("shell");

            executor.stop();
            assertThat(received).containsKey("/api/registryRemove");
            assertThat(executor.output().lines().map(JsonObject::new))
                    .allMatch(line -> line.getString("level").equals("INFO"));
        }
    }

    @Test
    void aMissingTokenIsNamedByItsVariable() {
        assertRefused(executor(), 2, "carillon: CARILLON_GROUP_TOKEN: required");
    }

    @Test
    void aPortInUseIsNamedByItsFlag() {
        assertRefused(
                executor()
                        .args("--allow-scripts", "--port", "" + scheduler.actualPort())
                        .env("CARILLON_GROUP_TOKEN", "a-token-for-tests"),
                1,
                "carillon: --port: 127.0.0.1:" + scheduler.actualPort() + " is already in use");
    }

    private CarillonProcess.Launch executor() {
        return CarillonProcess.command("executor", "--scheduler", "http://127.0.0.1:" + scheduler.actualPort())
                .args("--group", "billing", "--data-dir", dataDir.toString());
    }

    private static void assertRefused(CarillonProcess.Launch launch, int exit, String message) {
        try (CarillonProcess executor = launch.start()) {
            assertThat(executor.awaitExit()).isEqualTo(exit);
            assertThat(executor.output()).hasLineCount(1).startsWith(message);
        }
    }
}
