package io.carillon.engine.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The database is taken back by copying rows. The fault harness does it with real replicas and dumps. */
class WentBackTest {
    private static final List<String> TABLES = List.of("live_run", "live_fire", "job_schedule");

    private final TestDatabase database = TestDatabase.create();

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    @Test
    void underARunningNodeNothingThatRanRunsAgainAndNoIdIsUsedTwice() {
        List<Long> ids = new CopyOnWriteArrayList<>();
        List<String> work = new CopyOnWriteArrayList<>();
        try (TestNode node = TestNode.on(database, Map.of(Setting.MISFIRE_THRESHOLD, "1m"))) {
            ApiClient api = node.api();
            node.executor(
                    "g",
                    verticle -> verticle.handler("note", run -> {
                        ids.add(run.id());
                        work.add(run.jobId() + " " + run.scheduledAt() + " " + run.shardIndex() + " " + run.attempt());
                        return run.attempt() == 1 ? Future.failedFuture("once") : Future.succeededFuture();
                    }));
            String retried = "handler: note, overlap: allow, retry: {max: 1, backoff: 10ms}";
            long child = api.createJob("g", "child", retried);
            Instant first = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(3);
            String schedule =
                    ", schedule: {every: 200ms, start: '%s', end: '%s'}".formatted(first, first.plusSeconds(1));
            long parent = api.createJob("g", "parent", retried + ", shards: 2, children: [child]" + schedule);
            long broadcast = api.createJob("g", "broadcast", retried + ", route: broadcast" + schedule);
            api.createJob("g", "step", retried);
            api.post("flows", ApiClient.json("""
                            group: g, name: flow, schedule: {at: '%s'},
                            steps: [{name: a, job: step}, {name: b, job: step, after: [a]}]
                            """.formatted(first))).expect(201);
            ApiClient.await(
                    () -> database.number("select count(*) from job_schedule where next_at <= ?", first),
                    due -> due == 0);
            TABLES.forEach(table -> database.execute("create table old_%s as table %1$s".formatted(table)));
            // As if the first two instants had been written ahead, and the others not yet.
            database.execute("delete from old_live_run where scheduled_at > ?", first.plusMillis(200));
            database.execute("delete from old_live_fire where id not in (select fire_id from old_live_run)");
            database.execute("""
                    update old_job_schedule s set next_at = coalesce(
                        (select max(scheduled_at) + interval '200 ms' from old_live_run where job_id = s.job_id), ?)
                    where job_id in (?, ?)
                    """, first, parent, broadcast);

            api.awaitRuns("state=succeeded", 6 * 4 + 3);
            List<Map<String, Object>> children =
                    database.query("select id, detail ->> 'sourceFireId' as parent from run where trigger = 'parent'");

            goBack();

            ApiClient.await(
                    () -> database.number(
                            "select count(*) from slice, installation where owner is not null and pulse > 1e6"),
                    owned -> owned == 32);
            api.awaitFire(api.trigger(child), "succeeded");
            ApiClient.await(() -> database.number("select count(*) from live_run"), live -> live == 0);
            assertThat(work).hasSize(2 * (6 * 4 + 3));
            // Two children, or two steps, may have the same instant.
            assertThat(work)
                    .filteredOn(each -> each.startsWith(parent + " ") || each.startsWith(broadcast + " "))
                    .doesNotHaveDuplicates();
            assertThat(database.query("select id from run where executor is not null"))
                    .extracting(row -> (Long) row.get("id"))
                    .containsExactlyInAnyOrderElementsOf(ids)
                    .doesNotHaveDuplicates();
            assertThat(database.number("select count(*) from flow_run where state = 'succeeded'"))
                    .isOne();
            assertThat(database.number(
                            "select count(next_at) from job_schedule where job_id in (?, ?)", parent, broadcast))
                    .isZero();
            assertThat(database.query(
                            "select id, detail ->> 'sourceFireId' as parent from run where trigger = 'parent'"))
                    .containsExactlyInAnyOrderElementsOf(children);
            assertThat(api.get("cluster").json().getBoolean("held")).isFalse();
        }
    }

    @Test
    void aRestartIsNotHeldButARestoreIsAndSaysSo() {
        TestNode.on(database, Map.of()).close();
        try (TestNode restarted = TestNode.on(database, Map.of())) {
            assertThat(restarted.api().get("cluster").json().getBoolean("held")).isFalse();
        }
        database.execute("update installation set identity = 'that of the dumped database'");

        try (TestNode node = TestNode.on(database, Map.of())) {
            ApiClient api = node.api();
            assertThat(api.get("cluster").json().getMap())
                    .containsEntry("held", true)
                    .containsEntry("restored", true);
            assertThat(database.number("select count(*) from alert where kind = 'restore' and resolved_at is null"))
                    .isOne();

            assertThat(api.post("cluster/release").expect(200).json().getMap())
                    .containsEntry("held", false)
                    .containsEntry("restored", false);
            assertThat(database.number("select count(*) from alert where resolved_at is null"))
                    .isZero();
        }
    }

    private void goBack() {
        database.execute("""
                do $$ begin
                    lock table installation, live_run, live_fire, job_schedule, run;
                    perform pg_terminate_backend(pid) from pg_stat_activity
                        where datname = current_database() and pid <> pg_backend_pid();
                    delete from run;
                    delete from flow_run;
                    delete from job_schedule;
                    insert into live_run table old_live_run;
                    insert into live_fire table old_live_fire;
                    insert into job_schedule table old_job_schedule;
                    perform setval('run_id', (select coalesce(max(id), 1) from old_live_run));
                    update installation set pulse = 0;
                end $$
                """);
    }
}
