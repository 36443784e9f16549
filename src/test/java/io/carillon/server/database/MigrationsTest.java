package io.carillon.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.platform.host.CannotStart;
import io.carillon.platform.host.FreePort;
import io.carillon.testing.TestDatabase;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationsTest {
    @Test
    void nodesThatStartTogetherOnAnEmptyDatabaseApplyEachScriptOnce() {
        try (TestDatabase database = TestDatabase.createEmpty()) {
            Stream.generate(() -> CompletableFuture.runAsync(
                            () -> TestDatabase.migrate(database.databaseUrl()), task -> new Thread(task).start()))
                    .limit(4)
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(database.query("SELECT script FROM schema_history"))
                    .extracting(row -> (String) row.get("script"))
                    .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                    TestDatabase.scripts().keySet().stream(),
                                    Stream.of(AuditCleanup.class.getName(), AuditCleanup.class.getName()))
                            .toList());
        }
    }

    @Test
    void aNewerSchemaIsRefusedByName() {
        try (TestDatabase database = TestDatabase.create()) {
            database.execute("""
                    INSERT INTO schema_history (installed_rank, version, description, type, script, checksum,
                                                installed_by, execution_time, success)
                    VALUES (999, '999', 'future', 'SQL', 'V999__future.sql', 1, 'test', 1, true)
                    """);
            assertRefused(database.databaseUrl(), "newer than this program: it has V999__future.sql");
        }
    }

    @Test
    void aScriptThatChangedSinceItWasAppliedIsRefused() {
        try (TestDatabase database = TestDatabase.create()) {
            database.execute("UPDATE schema_history SET checksum = checksum # 1");
            assertRefused(database.databaseUrl(), "checksum mismatch");
        }
    }

    @Test
    void anotherProgramsDatabaseIsLeftAlone() {
        try (TestDatabase database = TestDatabase.createEmpty()) {
            database.execute("CREATE TABLE invoices (id int)");
            assertRefused(database.databaseUrl(), "another program's tables");
            assertThat(database.number("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"))
                    .isOne();
        }
    }

    @Test
    void anotherEncodingIsRefusedByName() {
        try (TestDatabase database = TestDatabase.createWith("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")) {
            assertRefused(database.databaseUrl(), "has the encoding LATIN1");
        }
    }

    @Test
    void anOldServerAndAStandbyAreRefusedByName() {
        DatabaseUrl url = DatabaseUrl.parse("postgresql://me@127.0.0.1/jobs");
        assertThatThrownBy(() -> Migrations.requireSuitable(url, 13, "UTF8", false))
                .hasMessageContaining("runs PostgreSQL 13; Carillon needs 14 or newer");
        assertThatThrownBy(() -> Migrations.requireSuitable(url, 14, "UTF8", true))
                .hasMessageContaining("standby");
    }

    @Test
    void anUnreachableServerIsNamedWithoutThePassword() {
        int port = FreePort.find();
        assertRefused(
                DatabaseUrl.parse("postgresql://me:hunter2@127.0.0.1:" + port + "/jobs"),
                "cannot connect to the database postgresql://me@127.0.0.1:" + port + "/jobs: Connection refused");
    }

    private static void assertRefused(DatabaseUrl url, String message) {
        assertThatThrownBy(() -> TestDatabase.migrate(url))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }
}
