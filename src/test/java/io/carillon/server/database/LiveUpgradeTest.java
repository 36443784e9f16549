package io.carillon.server.database;

import static io.carillon.testing.ApiClient.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Migrates the schema of release 0.1.0 while other sessions use it. */
class LiveUpgradeTest {
    private static final String AUDIT = """
            insert into audit (at, who, action, object, name, before, after)
            values (now() - ?::interval, '', '', '', '', ?::jsonb, ?::jsonb)
            """;

    private final TestDatabase database = TestDatabase.createEmpty();

    @BeforeEach
    void installTheFirstRelease() {
        DatabaseUrl url = database.databaseUrl();
        Flyway.configure()
                .dataSource(
                        url.jdbcUrl(),
                        url.jdbcProperties().getProperty("user"),
                        url.jdbcProperties().getProperty("password"))
                .locations("classpath:sql")
                .table("schema_history")
                .placeholderReplacement(false)
                .target("6")
                .load()
                .migrate();
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void aBackupHoldsUpTheMigrationButNotTheOldNodes() throws Exception {
        CompletableFuture<Void> migration;
        try (Connection backup = begin("lock table run, node, job in access share mode")) {
            migration = startMigration();
            long first = migrating();
            begin("set lock_timeout = '3s'; update node set name = name; select from run")
                    .close();

            await(this::migrating, pid -> pid != 0 && pid != first);
            backup.commit();
        }
        migration.get(30, TimeUnit.SECONDS);
    }

    @Test
    void aTransactionThatLocksInAnotherOrderMeetsNoDeadlock() throws Exception {
        CompletableFuture<Void> migration;
        try (Connection old = begin("delete from trigger_key");
                Statement statement = old.createStatement()) {
            migration = startMigration();
            statement.execute("set lock_timeout = '900ms'; select from live_run; select from run; select from node");
            old.commit();
        }
        migration.get(30, TimeUnit.SECONDS);
    }

    @Test
    void oldNodesCountAsLongGoneUnlessTheyOweAnEditButMaySendUntilTheirLeasesEnd() {
        database.execute("""
                insert into node (id, name, url, lease_until) values ('idle', '', '', '2100-01-01Z'), ('edited', '', '', '2100-01-01Z');
                update slice set owner = case when id = 1 then 'edited' else 'idle' end;
                insert into job_change (job_id) values (33)
                """);

        TestDatabase.migrate(database.databaseUrl());

        assertThat(database.query("select id from node where lease_until < now() - interval '3 s'"))
                .containsExactly(Map.of("id", "idle"));
        assertThat(database.number("select count(*) from node where sends_until = '2100-01-01Z'"))
                .isEqualTo(2);
    }

    @Test
    void historyIsNotRewrittenAndLastResultsAreKept() {
        database.execute("""
                insert into job (id, group_id, kind, name, spec, enabled, anchor)
                select n, 1, 'job', n, '{}', true, now() from generate_series(1, 4) n;
                insert into run (id, fire_id, job_id, scheduled_at, ended_at, group_id, shard_index, shard_total, attempt,
                                 trigger, state, message)
                select id, fire, job, now(), now(), 1, 0, 1, 1, 'schedule', state, message
                from (values (11, 10, 1, 'failed', ''), (21, 20, 2, 'succeeded', ''), (41, 40, 4, 'lost', ''),
                             (30, 30, 3, 'skipped', 'Not a working day in the calendar bank')) r(id, fire, job, state, message);
                insert into job_hour
                select job_id, date_trunc('hour', now(), 'UTC'), 0, 0, 0, 0, id, now(), state from run where job_id < 4
                union all
                select id, date_trunc('hour', now(), 'UTC') - interval '1 hour', 1, 0, 0, 0, id, now(), 'succeeded' from job;
                insert into uncounted (hour, job_ids, group_ids, run_ids, states, instants, ended_at, late_ms)
                values (date_trunc('hour', now(), 'UTC'), '{4}', '{1}', '{41}', '{lost}', '{null}', array[now()], '{0}')
                """);
        String rows = """
                select pg_relation_filenode(tableoid), ctid::text, xmin::text from run
                union all select pg_relation_filenode(tableoid), ctid::text, xmin::text from job_hour order by 1, 2
                """;
        List<Map<String, Object>> before = database.query(rows);

        TestDatabase.migrate(database.databaseUrl());

        assertThat(database.query(rows)).isEqualTo(before);
        assertThat(database.query(
                        "select concat_ws(' ', job_id, fire_id, run_id, state, failing) as r from job_result"))
                .extracting(row -> row.get("r"))
                .containsExactlyInAnyOrder(
                        "1 10 11 failed t", "2 20 21 succeeded f", "3 30 30 skipped f", "4 40 41 lost t");
    }

    @Test
    void auditedCredentialsAreHiddenEvenIfWrittenDuringTheMigration() throws Exception {
        String call =
                "{\"url\": \"https://a.test/x?token=hunter2\", \"headers\": {\"Authorization\": \"Basic hunter2\"}}";
        String job = JsonObject.of("handler", "http", "param", call).encode();
        String other = JsonObject.of("handler", "echo", "param", "https://b.test?key=1")
                .encode();
        String flow = JsonObject.of("steps", List.of(Map.of("name", "a", "job", "j", "param", call)))
                .encode();
        database.execute(AUDIT, "1 day", job, other);
        database.execute(AUDIT, "1 min", null, flow);
        CompletableFuture<Void> migration;
        try (Connection old = begin("select from job")) {
            migration = startMigration();
            database.execute(AUDIT, "0", job, null);
            old.commit();
        }
        migration.get(30, TimeUnit.SECONDS);

        assertThat(database.query("select before, after from audit order by id").toString())
                .doesNotContain("hunter2")
                .containsSubsequence(
                        "a.test/x?token=***",
                        "b.test?key=1",
                        "before=null",
                        "a.test/x?token=***",
                        "a.test/x?token=***");
    }

    /** Returns once it waits for a table. */
    private CompletableFuture<Void> startMigration() {
        CompletableFuture<Void> migration = CompletableFuture.runAsync(
                () -> TestDatabase.migrate(database.databaseUrl()), task -> new Thread(task).start());
        await(this::migrating, pid -> pid != 0);
        return migration;
    }

    /** The process of the attempt that is waiting for a table, or pausing between two waits; else 0. */
    private long migrating() {
        return database.number("""
                select coalesce(max(pid), 0) from pg_stat_activity
                where datname = current_database() and wait_event in ('relation', 'PgSleep')
                """);
    }

    private Connection begin(String sql) throws SQLException {
        Connection connection = database.connect();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        return connection;
    }
}
