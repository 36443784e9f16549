package io.carillon.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.core.cluster.LeaseStore;
import io.carillon.engine.upkeep.SpaceStore;
import io.carillon.engine.upkeep.UpkeepStore;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.pgclient.PgConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class DatabaseTest {
    private TestDatabase db;
    private Bus bus;
    private Database database;

    @BeforeEach
    void open(Vertx vertx) {
        db = TestDatabase.create();
        bus = new Bus(vertx);
        database = new Database(vertx, db.connector(), new Notices(bus), 1, Duration.ofSeconds(3));
    }

    @AfterEach
    void close() {
        database.close().await();
        db.close();
    }

    @Test
    void aStatementPastItsDeadlineLosesItsConnectionAndThePoolGoesOn() {
        assertThatThrownBy(() -> database.transaction(tx -> tx.execute("update installation set zone = 'UTC'")
                                .compose(updated -> tx.execute("select pg_sleep(600)")))
                        .await(60, TimeUnit.SECONDS))
                .isNotInstanceOf(TimeoutException.class);
        assertThat(database.session(tx -> tx.list("select zone from installation", row -> row.getString(0)))
                        .await())
                .containsOnlyNulls();
    }

    @Test
    void aResetFailsTheWorkUnderWayAtOnceAndNoneOfItCommitsLater() {
        Promise<Void> updated = Promise.promise();
        Promise<Void> goOn = Promise.promise();
        Future<Void> work = database.transaction(tx -> tx.execute("update installation set zone = 'UTC'")
                .onSuccess(rows -> updated.complete())
                .compose(rows -> goOn.future()));
        updated.future().await();

        database.reset();

        assertThatThrownBy(work::await).hasMessageContaining("dropped").matches(Outage::explains);
        assertThat(db.query("select zone from installation for update").get(0)).containsEntry("zone", null);
        goOn.complete();
        assertThat(database.session(Tx::now).await()).isNotNull();
    }

    @Test
    void workThatGetsOnIsNotTakenForStuckAndWorkThatDoesNotIs() {
        Promise<Void> begun = Promise.promise();
        Promise<Void> watched = Promise.promise();
        Promise<Void> gotOn = Promise.promise();
        Future<Void> work = database.session(tx -> tx.now()
                .onSuccess(now -> begun.complete())
                .compose(now -> watched.future())
                .compose(next -> tx.now())
                .onSuccess(now -> gotOn.complete())
                .compose(now -> Promise.<Void>promise().future()));
        begun.future().await();

        Future<Boolean> whileSlow = database.resetIfStuck(Duration.ofSeconds(1));
        watched.complete();
        gotOn.future().await();

        assertThat(whileSlow.await()).isFalse();
        assertThat(database.resetIfStuck(Duration.ofMillis(50)).await()).isTrue();
        assertThatThrownBy(work::await).hasMessageContaining("dropped");
    }

    @Test
    void oneMissedRenewalEvictsOnlyANodeWithNoSessionLeftAndNoEditToTake() throws SQLException {
        db.execute(
                "insert into node (id, name, url, lease_until) values ('crashed', '', '', now()), ('frozen', '', '', now()), ('edited', '', '', now())");
        db.execute("update slice set owner = 'edited' where id = 1");
        db.execute("insert into job_change (job_id) values (33)");
        List<LeaseStore.Silent> silent = Stream.of("crashed", "frozen", "edited")
                .map(id -> new LeaseStore.Silent(id, 0, false))
                .toList();
        try (Connection session = db.connect()) {
            session.setClientInfo("ApplicationName", Database.sessionName("frozen"));

            assertThat(database.session(tx -> LeaseStore.evict(tx, silent)).await())
                    .extracting(LeaseStore.Evicted::id)
                    .containsExactly("crashed");
            assertThat(database.session(tx -> LeaseStore.evict(tx, silent)).await())
                    .isEmpty();
        }
    }

    @Test
    void aLiveTableGivesBackWhatItGrewByThoughARowStaysAtItsEnd(Vertx vertx) {
        db.execute("insert into job_schedule select id, now(), 1, false from generate_series(1, 250000) id");
        db.execute("delete from job_schedule where job_id < 250000");
        Database patient = new Database(vertx, db.connector(), new Notices(bus), 1, Duration.ofMinutes(1));

        ApiClient.await(
                () -> patient.session(tx -> SpaceStore.shrink(tx, 0)).await(),
                shrunk -> shrunk.contains("job_schedule"));

        assertThat(db.number("select pg_total_relation_size('job_schedule')")).isLessThan(1 << 20);
        assertThat(db.number("select count(*) from job_schedule")).isOne();
        patient.close().await();
    }

    @Test
    void aLiveTableIsNotRewrittenWhileATransactionKeepsItsWideDeadRows(Vertx vertx) {
        db.execute("alter table job_schedule add wide text, alter wide set storage external");
        db.execute("insert into job_schedule"
                + " select id, now(), 1, false, repeat('x', 60000) from generate_series(1, 400) id");
        Database patient = new Database(vertx, db.connector(), new Notices(bus), 1, Duration.ofMinutes(1));
        PgConnection reader = db.connector().open(vertx, Duration.ofMinutes(1)).await();
        reader.query("begin isolation level repeatable read; select 1")
                .execute()
                .await();
        db.execute("delete from job_schedule");

        assertThat(patient.session(tx -> SpaceStore.shrink(tx, 0)).await()).isEmpty();

        reader.close().await();
        patient.close().await();
    }

    @Test
    void theRolesOwnSettingsDoNotApplyUnlessTheUrlAsks(Vertx vertx) {
        String name = db.databaseUrl().database();
        db.execute("alter database " + name + " set synchronous_commit = off");
        db.execute("alter database " + name + " set standard_conforming_strings = off");
        for (String limit : List.of("statement", "lock", "idle_session", "idle_in_transaction_session")) {
            db.execute("alter database " + name + " set " + limit + "_timeout = '1min'");
        }

        assertThat(settings(vertx, db.connector())).isEqualTo("0 0 0 on 0 on");
        assertThat(settings(
                        vertx, db.connector().with("synchronous_commit", "off").with("lock_timeout", 7)))
                .isEqualTo("0 0 7 on 0 off");

        db.execute("alter database " + name + " set synchronous_commit = remote_apply");
        assertThat(settings(vertx, db.connector())).endsWith("remote_apply");
    }

    private static String settings(Vertx vertx, Connector connector) {
        return connector
                .open(vertx, Duration.ofSeconds(30))
                .compose(session -> session.query("""
                                select string_agg(setting, ' ' order by name collate "C") from pg_settings
                                where name ~ '^(idle_.*|lock|statement)_timeout$'
                                   or name in ('synchronous_commit', 'standard_conforming_strings')
                                """).execute().eventually(session::close))
                .await()
                .iterator()
                .next()
                .getString(0);
    }

    @Test
    void everyTableCanBePublished() {
        db.query("select make_run_partitions(now(), now() + interval '5 days')");

        assertThat(db.query("""
                        select relname from pg_class
                        where relkind in ('r', 'p') and relnamespace = current_schema()::regnamespace and relreplident <> 'f'
                          and not exists (select from pg_index where indrelid = pg_class.oid and indisprimary)
                        """))
                .as("tables with no primary key or other replica identity")
                .isEmpty();
    }

    @Test
    void theSessionsOfReleaseOneAreRefusedByName() {
        db.execute("set application_name = 'carillon 5c0e'");

        for (String write :
                List.of("update node set lease_until = now()", "delete from live_run", "delete from audit")) {
            assertThatThrownBy(() -> db.execute(write)).hasMessageContaining("upgraded by Carillon 0.2.0");
        }
    }

    @Test
    void onlyACommittedTransactionIsAnnounced() throws Exception {
        CompletableFuture<List<Long>> first = new CompletableFuture<>();
        bus.on(Topic.GROUPS.address(), first::complete);
        assertThatThrownBy(() -> database.transaction(tx -> {
                            tx.tellAll(Topic.GROUPS, 1);
                            return tx.execute("select 1 / 0");
                        })
                        .await())
                .hasMessageContaining("division by zero");
        database.transaction(tx -> {
                    tx.tellAll(Topic.GROUPS, 2);
                    return tx.now();
                })
                .await();
        assertThat(first.get(30, TimeUnit.SECONDS)).containsExactly(2L);
    }

    @Test
    void retentionDropsWholeDaysOldestFirstAndFinishesAnInterruptedDrop() {
        db.query("select make_run_partitions(now() - interval '33 days', now() - interval '30 days')");
        String detached = (String) db.query(
                        "select 'run_' || to_char((now() - interval '32 days') at time zone 'UTC', 'YYYYMMDD') as name")
                .get(0)
                .get("name");
        db.execute("alter table run detach partition " + detached);
        List<String> dropped = Stream.generate(
                        () -> database.session(tx -> UpkeepStore.dropOldestDay(tx, Duration.ofDays(30)))
                                .await())
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
        assertThat(dropped).hasSize(3).contains(detached);
    }
}
