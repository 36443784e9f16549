package io.carillon.engine.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.LeaseStore;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.run.LiveRun;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.net.Outbound;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What does and does not prove that a node has gone, with real processes, sockets and rows. */
class NodeDeparturesTest {
    private static final String OWN_URL = "http://127.0.0.1:1";
    private static final AtomicLong RUN_IDS = new AtomicLong(1000);
    private static Vertx vertx;
    private static TestDatabase database;
    private static Database pool;

    private final String former = UUID.randomUUID().toString();
    private final NodeProcess here = NodeProcess.current(former, "http://127.0.0.1:2");
    private final long run = RUN_IDS.incrementAndGet();
    private final AtomicInteger asked = new AtomicInteger();
    private final Context loop = vertx.getOrCreateContext();
    private volatile String answer = former;
    private NodeDepartures observer;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        database = TestDatabase.create();
        pool = new Database(vertx, database.connector(), new Notices(new Bus(vertx)), 2, Duration.ofSeconds(30));
        database.execute("select make_run_partitions(now() - interval '1 day', now())");
        database.execute("""
                insert into run (id, fire_id, job_id, group_id, stored_at, scheduled_at, ended_at, shard_index, shard_total, attempt,
                                 trigger, state, executor)
                select 1, 1, 1, 1, at, at, at, 0, 1, 1, 'schedule', 'succeeded', 'http://a/' from (select now() - interval '1 min' as at) t
                """);
    }

    @AfterAll
    static void stop() {
        vertx.close().await();
        database.close();
    }

    @AfterEach
    void stopObserver() {
        loop.runOnContext(unused -> observer.stop());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProcessOnThisMachineMustBeSeenToBeGone() throws Exception {
        Process process = new ProcessBuilder("sleep", "60").start();
        observe(new NodeProcess(former, here.url(), here.machine(), here.pidSpace(), process.pid()));
        evict(true);
        assertThat(isProved()).as("a frozen node").isFalse();

        process.destroyForcibly().waitFor();
        assertThat(isProved()).isTrue();

        database.execute("update live_run set executor = 'http://b/' where id = ?", run);
        assertThat(isProved())
                .as("an executor that has finished nothing before")
                .isFalse();
    }

    @Test
    void anAddressThatWasItsOwnMustRefuseAfterItsSessionsClosed() throws SQLException {
        HttpServer server = meetElsewhere();
        evict(true);
        assertThat(isProved()).as("it still answers").isFalse();
        answer = null;
        assertThat(isProved()).as("it is silent").isFalse();

        server.close().await();
        evict(false);
        assertThat(isProved()).as("its sessions had to be ended").isFalse();
        evict(true);
        assertThat(isProved()).isTrue();
    }

    @Test
    void orAnswerAsAnotherNode() throws SQLException {
        meetElsewhere();
        answer = "another";
        assertThat(isProved()).as("it is still a member").isFalse();

        evict(true);
        assertThat(isProved()).isTrue();
    }

    @Test
    void aRefusalAtAnAddressThatNeverAnsweredProvesNothing() throws SQLException {
        observe(new NodeProcess(former, here.url(), "elsewhere", null, 1));
        evict(true);

        assertThat(isProved()).isFalse();
    }

    @Test
    void itsSuccessorCanTell() throws SQLException {
        observe(new NodeProcess(former, OWN_URL, here.machine(), "another container", 1));
        evict(false);
        assertThat(isProved()).isFalse();

        evict(true);
        assertThat(isProved()).isTrue();
    }

    private HttpServer meetElsewhere() {
        HttpServer server = vertx.createHttpServer()
                .requestHandler(request -> {
                    if (answer != null) {
                        request.response()
                                .end(JsonObject.of("node", answer).encode())
                                .onSuccess(sent -> asked.incrementAndGet());
                    }
                })
                .listen(0, "127.0.0.1")
                .await();
        observe(new NodeProcess(former, "http://127.0.0.1:" + server.actualPort(), "elsewhere", null, 1));
        ApiClient.await(asked::get, times -> times > 0);
        return server;
    }

    /** Makes the node a member that has marked a run as sent, and starts another node's watch on it. */
    private void observe(NodeProcess sender) {
        String own = UUID.randomUUID().toString();
        pool.session(tx -> NodeProcessStore.add(tx, sender)
                        .compose(added -> LeaseStore.join(tx, former, "former", sender.url(), 0)))
                .await();
        database.execute("""
                insert into live_run (id, fire_id, job_id, group_id, scheduled_at, due_at, started_at, shard_index, shard_total, attempt,
                                      trigger, state, executor, instance, sent_by)
                values (?, ?, 1, 1, now(), now(), now(), 0, 1, 1, 'schedule', 'running', 'http://a/', 'a', ?)
                """, run, run, Database.sessionName(former));
        loop.runOnContext(unused -> {
            observer = new NodeDepartures(vertx, pool, new Outbound(vertx, null), own, OWN_URL);
            observer.start(new Bus(vertx));
        });
        ApiClient.await(
                () -> database.number("select count(*) from node_process where node_id = ?", own), rows -> rows == 1);
    }

    private void evict(boolean sessionsHadClosed) throws SQLException {
        try (Connection session = database.connect();
                var statement = session.createStatement()) {
            statement.execute(
                    "set application_name = '" + (sessionsHadClosed ? "other" : Database.sessionName(former)) + "'");
            database.execute("delete from node where id = ?", former);
            pool.session(tx -> LeaseStore.join(tx, former, "former", "", 0)).await();
            pool.session(tx -> LeaseStore.evict(tx, List.of(new LeaseStore.Silent(former, 0, true))))
                    .await();
        }
    }

    private boolean isProved() {
        LiveRun row = LiveRun.unrouted(
                run,
                new Fire(run, 1, 1, Trigger.SCHEDULE, Instant.EPOCH, FireDetail.NONE),
                Shard.WHOLE,
                1,
                Instant.EPOCH);
        return Future.<Optional<ResendEvidence.EarlierRun>>future(found -> loop.runOnContext(
                        unused -> observer.earlierRunIfSenderGone(row).onComplete(found)))
                .await()
                .isPresent();
    }
}
