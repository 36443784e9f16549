package io.carillon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.Sql;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerCommandIT {
    @TempDir
    static Path dataDir;

    @AfterAll
    static void endWhatAFailedTestLeft() {
        postgresProcesses().forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void embeddedDataSurvivesKillsOfTheNodeAndOfPostgres() throws Exception {
        try (CarillonProcess first = embeddedServer().start()) {
            first.awaitUrl();
            sql("CREATE TABLE kept AS SELECT 1 AS n");
            first.kill();
        }
        assertThat(postgresProcesses()).isNotEmpty();
        try (CarillonProcess second = embeddedServer().start()) {
            second.awaitUrl();
            sql("INSERT INTO kept VALUES (2)");
            second.kill();
            postgresProcesses().forEach(ProcessHandle::destroyForcibly);
        }
        try (CarillonProcess third = embeddedServer().start()) {
            third.awaitUrl();
            assertThat(sql("SELECT sum(n) FROM kept")).isEqualTo("3");

            try (CarillonProcess rival = embeddedServer().start()) {
                assertRefused(rival, 1, "another Carillon server is using the data directory");
            }
            assertThat(sql("SELECT sum(n) FROM kept")).isEqualTo("3");

            third.stop();
            assertThat(third.stderr()).isEmpty();
        }
        assertNoPostgres();
    }

    @Test
    void aPortInUseIsOneLineAndCreatesNothing() throws IOException {
        Path unused = dataDir.resolve("unused");
        try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
                CarillonProcess server = CarillonProcess.command(
                                "server", "--data-dir", unused.toString(), "--port", "" + taken.getLocalPort())
                        .start()) {
            assertRefused(server, 1, "cannot listen on 127.0.0.1:" + taken.getLocalPort() + ": Address already in use");
        }
        assertThat(unused).doesNotExist();
    }

    @Test
    void anUnreachableDatabaseIsOneLineWithoutThePassword() {
        String database = "postgresql://me:hunter2@127.0.0.1:" + FreePort.find() + "/jobs";
        try (CarillonProcess server =
                embeddedServer().args("--database", database).start()) {
            assertRefused(server, 1, "cannot connect to the database");
            assertThat(server.output()).doesNotContain("hunter2");
        }
    }

    @Test
    void aBadSettingIsOneLine() throws IOException {
        Path file = Files.writeString(dataDir.resolve("bad.yaml"), "port: [1\n");
        try (CarillonProcess server =
                embeddedServer().args("--config", file.toString()).start()) {
            assertRefused(server, 2, "bad.yaml: line 2");
            assertThat(server.stdout()).isEmpty();
        }
    }

    @Test
    void itCanLogJson() throws IOException {
        try (TestDatabase database = TestDatabase.create();
                CarillonProcess server = embeddedServer()
                        .env("CARILLON_DATABASE", database.url())
                        .env("CARILLON_LOG_FORMAT", "json")
                        .start()) {
            assertThat(server.awaitUrl()).startsWith("http://127.0.0.1:");
            server.stop();
            assertThat(server.output().lines().map(JsonObject::new).map(line -> line.getString("message")))
                    .contains("Stopping");
        }
    }

    @Test
    void helpLoadsNothingOfTheServer() throws IOException {
        Path classes = dataDir.resolve("help-classes.log");
        try (CarillonProcess help = CarillonProcess.command("--help")
                .jvm("-Xlog:class+load:file=" + classes)
                .start()) {
            assertThat(help.awaitExit()).isZero();
            assertThat(help.stdout()).contains("Usage: carillon", "server");
            assertThat(Files.readAllLines(classes))
                    .noneMatch(line -> line.matches(".* (io\\.netty|ch\\.qos|io\\.carillon\\.engine)\\..*"));
        }
    }

    private static CarillonProcess.Launch embeddedServer() {
        return CarillonProcess.command("server", "--port", "0", "--data-dir", dataDir.toString());
    }

    private static void assertRefused(CarillonProcess process, int exitCode, String message) {
        assertThat(process.awaitExit()).as(process.output()).isEqualTo(exitCode);
        assertThat(process.stderr()).hasLineCount(1).contains(message);
        assertThat(process.stdout()).doesNotContain("Exception");
    }

    private static void assertNoPostgres() {
        await().atMost(Duration.ofSeconds(30)).until(() -> postgresProcesses().isEmpty());
    }

    private static List<ProcessHandle> postgresProcesses() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").startsWith(dataDir + "/"))
                .toList();
    }

    private static String sql(String sql) throws IOException, SQLException {
        return Sql.firstValue(DatabaseUrl.parse(Files.readString(dataDir.resolve("postgres/url"))), sql);
    }
}
