package io.carillon.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.faults.OwnPostgres;
import io.carillon.faults.PgBouncer;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestCertificate;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A server of its own that takes only TLS, and PgBouncer where it is installed. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProvidersTest {
    private OwnPostgres secured;
    private Path authority;

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        TestCertificate certificate = TestCertificate.create(folder, "database");
        authority = certificate.cert();
        secured = OwnPostgres.create(folder.resolve("postgres.log"), List.of("ssl=on", "fsync=off"));
        secured.write("server.crt", Files.readString(certificate.cert()));
        secured.write("server.key", Files.readString(certificate.key()));
        // The second rule lets the harness see that the server is up.
        secured.write(
                "pg_hba.conf",
                "hostssl all all 127.0.0.1/32 scram-sha-256\nhost template1 all 127.0.0.1/32 scram-sha-256\n");
        secured.start();
    }

    @AfterAll
    void stopServer() {
        secured.close();
    }

    @Test
    void aWrongPasswordOnATlsOnlyServerIsReportedAsThat() {
        for (String others : List.of("", "127.0.0.1:" + FreePort.find() + ",")) {
            DatabaseUrl url = DatabaseUrl.parse("postgresql://carillon:wrong@" + others
                    + secured.url().hosts().get(0) + "/postgres?sslmode=prefer");

            assertThatThrownBy(() -> TestDatabase.migrate(url)).hasMessageContaining("password authentication failed");
        }
    }

    @Test
    void aCertificateThatIsRefusedNamesItsFault() {
        String url = "postgresql://carillon:unsent@localhost:"
                + secured.url().hosts().get(0).port() + "/postgres?";

        assertThatThrownBy(() -> TestDatabase.migrate(DatabaseUrl.parse(url + "sslmode=verify-full")))
                .hasMessageContaining("not signed by an authority that this node trusts");
        assertThatThrownBy(() -> TestDatabase.migrate(DatabaseUrl.parse(url + "sslrootcert=" + authority)))
                .hasMessageContainingAll("certificate is refused", "matching localhost");
    }

    @Test
    void ofSeveralHostsThePrimaryIsTakenWithChannelBindingOptionsAndASchema() {
        DatabaseUrl url = DatabaseUrl.parse(
                "postgresql://carillon:%s@127.0.0.1:%d,%s/postgres%s"
                        .formatted(
                                secured.url().password(),
                                FreePort.find(),
                                secured.url().hosts().get(0),
                                "?target_session_attrs=read-write&channel_binding=require&options=-c%20work_mem%3D9MB&currentSchema=%22My%20jobs%22"));

        TestDatabase.migrate(url);

        assertThat(ask(
                        url,
                        "select current_setting('work_mem') || ' ' || current_schema() as answer from installation"))
                .isEqualTo("9MB My jobs");
    }

    @Test
    void pgBouncerWorksAsInstalledAndIsRefusedByNameInTransactionMode() throws IOException {
        Assumptions.assumeTrue(PgBouncer.isInstalled(), "pgbouncer is not installed");
        try (TestDatabase database = TestDatabase.createEmpty();
                PgBouncer sessions = new PgBouncer(database.databaseUrl());
                PgBouncer transactions = new PgBouncer(database.databaseUrl(), "pool_mode = transaction")) {
            assertThatThrownBy(() -> TestDatabase.migrate(transactions.url()))
                    .hasMessageContaining("pool_mode = transaction");

            TestDatabase.migrate(sessions.url());

            assertThat(ask(sessions.url(), "select current_setting('jit') as answer from installation"))
                    .isEqualTo("off");
        }
    }

    private static String ask(DatabaseUrl url, String sql) {
        Vertx vertx = Vertx.vertx();
        try {
            return new Database(vertx, url.connector(), new Notices(new Bus(vertx)), 1, Duration.ofSeconds(30))
                    .session(tx -> tx.sql(sql).one(row -> row.getString("answer")))
                    .await();
        } finally {
            vertx.close().await();
        }
    }
}
