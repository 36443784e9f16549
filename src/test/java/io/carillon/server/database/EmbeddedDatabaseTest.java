package io.carillon.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.carillon.testing.TestCertificate;
import io.carillon.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedDatabaseTest {
    private static Path dataDir;
    private static Path data;

    private EmbeddedDatabase database;

    @BeforeAll
    static void chooseAnAwkwardDirectory(@TempDir Path parent) {
        dataDir = parent.resolve("my jobs' data");
        data = dataDir.resolve("postgres/data");
    }

    @BeforeEach
    void start() {
        database = EmbeddedDatabase.start(dataDir);
    }

    @AfterEach
    void stop() {
        database.close();
    }

    @Test
    void itIsDurableAndPrivate() throws Exception {
        assertThat(sql("SHOW fsync")).isEqualTo("on");
        assertThat(sql("SHOW synchronous_commit")).isEqualTo("on");
        assertThat(sql("SHOW listen_addresses")).isEqualTo("127.0.0.1");
        assertThat(sql("SHOW unix_socket_directories")).isEmpty();
        assertThat(permissions(dataDir.resolve("postgres"))).isEqualTo("rwx------");
        assertThat(permissions(dataDir.resolve("postgres/url"))).isEqualTo("rw-------");
        DatabaseUrl wrong = DatabaseUrl.parse(database.url() + "?password=wrong");
        assertThatThrownBy(() -> TestDatabase.migrate(wrong)).hasMessageContaining("password authentication failed");
    }

    @Test
    void aSecondUserOfTheDirectoryIsRefused() throws SQLException {
        assertThatThrownBy(() -> EmbeddedDatabase.start(dataDir)).hasMessageContaining("another Carillon server");
        assertThat(sql("SELECT 1")).isEqualTo("1");
    }

    @Test
    void aKilledServerComesBackWithItsData() throws Exception {
        sql("CREATE SCHEMA kept");
        String started = sql("SELECT pg_postmaster_start_time()");
        long postmaster = Long.parseLong(
                Files.readAllLines(data.resolve("postmaster.pid")).get(0));
        ProcessHandle.of(postmaster).orElseThrow().destroyForcibly();

        await().atMost(Duration.ofSeconds(90))
                .ignoreExceptions()
                .until(() -> !sql("SELECT pg_postmaster_start_time()").equals(started));
        assertThat(sql("SELECT to_regnamespace('kept')")).isEqualTo("kept");
    }

    @Test
    void aStalePidThatNowNamesAnotherProcessDoesNotStopTheStart() throws Exception {
        database.close();
        Process bystander = new ProcessBuilder("cat").start();
        try {
            Files.writeString(data.resolve("postmaster.pid"), bystander.pid() + "\n");
            start();
            assertThat(sql("SELECT 1")).isEqualTo("1");
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void dataOfAnotherMajorVersionIsRefusedByName() throws IOException {
        database.close();
        Files.writeString(data.resolve("PG_VERSION"), "99\n");
        try {
            assertThatThrownBy(this::start).hasMessageContaining("was written by PostgreSQL 99");
        } finally {
            Files.writeString(data.resolve("PG_VERSION"), PostgresPrograms.MAJOR + "\n");
        }
    }

    @Test
    void bothClientsVerifyTheServerAndPresentTheirCertificate(@TempDir Path directory) throws Exception {
        TestCertificate server = TestCertificate.create(directory, "server");
        TestCertificate client = TestCertificate.create(directory, PostgresCluster.USER);
        sql("CREATE DATABASE secure");
        sql("ALTER SYSTEM SET ssl = on");
        sql("ALTER SYSTEM SET ssl_cert_file = '" + server.cert() + "'");
        sql("ALTER SYSTEM SET ssl_key_file = '" + server.key() + "'");
        sql("ALTER SYSTEM SET ssl_ca_file = '" + client.cert() + "'");
        Files.writeString(
                data.resolve("pg_hba.conf"),
                "hostssl secure all 127.0.0.1/32 cert\nhost postgres all 127.0.0.1/32 scram-sha-256\n");
        database.close();
        start();
        String url = database.url().withDatabase("secure") + "?sslcert=" + client.cert() + "&sslkey=" + client.key();
        String trusting = url + "&sslrootcert=" + server.cert();
        try {
            TestDatabase.migrate(DatabaseUrl.parse(trusting + "&sslmode=verify-full"));
            assertThat(Sql.firstValue(DatabaseUrl.parse(url), "SELECT count(*) > 0 FROM schema_history"))
                    .isEqualTo("t");
            TestDatabase.migrate(DatabaseUrl.parse(trusting.replace("127.0.0.1", "localhost") + "&sslmode=verify-ca"));

            assertRefusedByBoth(trusting.replace("127.0.0.1", "localhost"));
            assertRefusedByBoth(url + "&sslrootcert=" + client.cert());
            assertRefusedByBoth(url + "&sslmode=verify-full");
        } finally {
            sql("ALTER SYSTEM RESET ALL");
        }
    }

    private static void assertRefusedByBoth(String text) {
        DatabaseUrl url = DatabaseUrl.parse(text);
        assertThatThrownBy(() -> TestDatabase.migrate(url)).hasMessageStartingWith("cannot connect");
        assertThatThrownBy(() -> Sql.firstValue(url, "SELECT 1")).isInstanceOf(SQLException.class);
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private String sql(String sql) throws SQLException {
        return Sql.firstValue(database.url(), sql);
    }
}
