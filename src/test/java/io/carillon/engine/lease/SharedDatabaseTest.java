package io.carillon.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two installations in two schemas of a database that is published, and whose default is repeatable read. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharedDatabaseTest {
    private final TestDatabase database = TestDatabase.create();
    private TestNode node;

    @BeforeAll
    void start() {
        String name = database.databaseUrl().database();
        database.execute("alter database " + name + " set default_transaction_isolation = 'repeatable read'");
        database.execute("create publication everything for all tables");
        node = TestNode.on(database, Map.of());
        node.executor("g");
    }

    @AfterAll
    void stop() {
        node.close();
        database.close();
    }

    @Test
    void concurrentTriggersAllRunAndTheirHistoryCanBeDeleted() {
        long job = node.api().createJob("g", "busy", "handler: echo, overlap: allow");

        IntStream.range(0, 30)
                .mapToObj(i ->
                        CompletableFuture.runAsync(() -> node.api().trigger(job), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        node.api().awaitRuns("state=succeeded&job=" + job, 30);
        assertThat(database.execute("delete from run where job_id = ?", job)).isEqualTo(30);
    }

    @Test
    void anotherSchemaIsMadeAndSharesNoTablesOrNotices() throws Exception {
        Vertx vertx = node.vertx();
        DatabaseUrl blue = DatabaseUrl.parse(database.url() + "&currentSchema=blue");
        TestDatabase.migrate(blue);
        Bus bus = new Bus(vertx);
        CompletableFuture<List<Long>> heard = new CompletableFuture<>();
        bus.on(Topic.RUNS_ENDED.address(), heard::complete);
        PgConnection listening =
                new Notices(bus).listen(vertx, blue.connector()).await();

        for (DatabaseUrl url : List.of(database.databaseUrl(), blue)) {
            Database pool =
                    new Database(vertx, url.connector(), new Notices(new Bus(vertx)), 1, Duration.ofSeconds(30));
            pool.transaction(tx -> {
                        tx.tellAll(Topic.RUNS_ENDED, url.equals(blue) ? -2 : -1);
                        return tx.now();
                    })
                    .eventually(pool::close)
                    .await();
        }

        assertThat(heard.get(30, TimeUnit.SECONDS)).containsExactly(-2L);
        assertThat(database.number("select count(*) from blue.node")).isZero();
        assertThat(database.number("select count(*) from pg_partition_tree('blue.run')"))
                .isGreaterThan(1);
        listening.close().await();
    }

    @Test
    void aShardedFireThatBeganUnderAClockInTheFutureStillEnds() {
        long child = node.api().createJob("g", "child", "handler: echo");
        long parent = node.api().createJob("g", "parent", "handler: echo, shards: 2, children: [child]");
        database.execute("alter table live_fire alter created_at set default now() + interval '1 day'");

        node.api().trigger(parent);

        node.api().awaitRuns("state=succeeded&job=" + child, 1);
    }

    @Test
    void aLockOnTheInstallationsRowHoldsUpNoRenewal() throws SQLException {
        try (Connection frozen = database.connect()) {
            frozen.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            frozen.setAutoCommit(false);
            frozen.createStatement().execute("update installation set zone = zone");
            long beat = database.number("select beat from node");

            ApiClient.await(() -> database.number("select beat from node"), later -> later > beat + 1);
        }
    }

    @Test
    void aNodeWhoseInsertsFailIsNotReadyUntilTheyWorkAgain() {
        database.execute("""
                create function disk_full() returns trigger language plpgsql as $$
                begin raise 'no space left on device' using errcode = '53100'; end $$;
                create trigger disk_full before insert on live_run execute function disk_full()
                """);
        long job = node.api().createJob("g", "often", "handler: echo, schedule: {every: 1s}");

        ApiClient.await(() -> node.api().get("/health/ready").status(), status -> status == 503);
        database.execute("drop trigger disk_full on live_run");
        node.api().awaitRuns("state=succeeded&job=" + job, 1);
        ApiClient.await(() -> node.api().get("/health/ready").status(), status -> status == 200);
        node.api().post("jobs/" + job + "/pause");
    }
}
