package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.ScheduleStore;
import io.carillon.core.job.Sharing;
import io.carillon.core.run.HistoryStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.PermitStore;
import io.carillon.core.run.Progress;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.RouteStore;
import io.carillon.engine.port.WriteBatch;
import io.carillon.input.Phrase;
import io.carillon.job.JobViewStore;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.Tx;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Samples;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The engine's plans are often made while a table is empty, and used when it is full. */
@ExtendWith(VertxExtension.class)
class StalePlansTest {
    private static final int RUNS = 3000;

    @Test
    void statementsPlannedOnEmptyTablesReadOnlyTheRowsThatTheyName(Vertx vertx) {
        try (TestDatabase db = TestDatabase.create()) {
            Database database = new Database(
                    vertx, db.connector().withIndexPlans(), new Notices(new Bus(vertx)), 1, Duration.ofMinutes(1));
            Job job = Samples.job(1, "");
            List<LiveRun> runs = LongStream.rangeClosed(1, RUNS)
                    .mapToObj(id -> Samples.run(id, id, job, Samples.T0, Shard.WHOLE))
                    .toList();
            db.execute("vacuum analyze");
            database.transaction(tx -> touch(tx, runs.get(0))).await();
            database.transaction(tx -> LiveRunStore.insert(tx, runs, false)).await();
            db.execute("""
                    insert into run (id, fire_id, job_id, group_id, scheduled_at, ended_at, shard_index, shard_total, attempt, trigger, state)
                    select -n, -n, 1, 1, now(), now(), 0, 1, 1, 'schedule', 'succeeded' from generate_series(1, %d) n
                    """.formatted(RUNS));
            long read = database.transaction(tx -> rowsRead(tx)
                            .compose(before -> touch(tx, runs.get(1))
                                    .compose(done -> rowsRead(tx))
                                    .map(after -> after - before)))
                    .await();
            database.close().await();
            assertThat(read).isBetween(1L, 50L);
        }
    }

    @Test
    void handingOutAPermitReadsOnlyTheHeadsOfTheLineAndStarvesNobody(Vertx vertx) {
        try (TestDatabase db = TestDatabase.create()) {
            Database database = new Database(
                    vertx, db.connector().withIndexPlans(), new Notices(new Bus(vertx)), 1, Duration.ofMinutes(1));
            Runnable handOut = () -> database.transaction(tx -> {
                        PermitStore.handOut(tx);
                        return Future.succeededFuture();
                    })
                    .await();
            db.execute("vacuum analyze");
            handOut.run();
            db.execute("insert into resource (name, permits, description) values ('core', 1, '')");
            db.execute("""
                    insert into live_run (id, fire_id, job_id, group_id, scheduled_at, due_at, shard_index, shard_total, attempt, trigger,
                        permitted, resources, priority)
                    select n, n, 1, 1, now(), now() - interval '1 min', 0, 1, 1, 'manual', false, '{core}', case when n > 2 then 9 else 0 end
                    from generate_series(1, %d) n
                    """.formatted(RUNS));
            List<Long> turns = new ArrayList<>();
            for (int turn = 0; turn < 20; turn++) {
                handOut.run();
                turns.add(
                        db.number(
                                "with ended as (delete from live_run where permitted returning id) select sum(id)::bigint from ended"));
            }
            List<Long> counts = new ArrayList<>();
            database.transaction(tx -> {
                        PermitStore.handOut(tx);
                        tx.beforeCommit(counts, () -> rowsRead(tx).onSuccess(counts::add));
                        return rowsRead(tx).onSuccess(counts::add);
                    })
                    .await();
            database.close().await();

            assertThat(List.of(turns.indexOf(1L), turns.indexOf(2L))).containsExactly(9, 19);
            assertThat(counts.get(1) - counts.get(0)).isBetween(1L, 50L);
        }
    }

    @Test
    void statisticsTakenDuringAFanOutDoNotMakeEachListedJobReadItsRuns(Vertx vertx) {
        try (TestDatabase db = TestDatabase.create()) {
            List<Long> ids;
            try (TestNode node = TestNode.on(db, Map.of())) {
                node.api().post("groups", ApiClient.json("name: bank")).expect(201);
                ids = IntStream.range(0, 20)
                        .mapToObj(number -> node.api()
                                .createJob("bank", "job-" + number, "handler: echo, schedule: {cron: '0 0 0 29 2 ?'}"))
                        .toList();
            }
            db.execute("""
                    insert into live_run (id, fire_id, job_id, group_id, scheduled_at, due_at, shard_index, shard_total, attempt, trigger)
                    select n, 1, 1000, 1, now(), now(), n - 1, %1$d, 1, 'flow' from generate_series(1, %1$d) n
                    """.formatted(RUNS));
            db.execute("analyze");
            Database database =
                    new Database(vertx, db.connector(), new Notices(new Bus(vertx)), 1, Duration.ofMinutes(1));
            long read = database.transaction(tx -> new JobViewStore(new JobStore())
                            .of(tx, ids, GroupScope.ALL, 20)
                            .compose(views -> ScheduleStore.overtaken(tx, ids))
                            .compose(overtaken -> rowsRead(tx)))
                    .await();
            database.close().await();
            assertThat(read).isBetween(1L, (long) RUNS);
        }
    }

    private static Future<?> touch(Tx tx, LiveRun run) {
        List<Outcome> outcome = List.of(Outcome.of(run, RunState.SUCCEEDED, Phrase.verbatim("")));
        return RouteStore.reroute(
                        tx,
                        List.of(new WriteBatch.Reroute(
                                run.routedTo(null, RunState.WAITING),
                                null,
                                false,
                                WriteBatch.Claiming.NOTHING,
                                new Sharing(List.of(), 5))))
                .compose(done ->
                        RouteStore.progress(tx, List.of(new Progress(run.id(), 1, false, Samples.T0, null, null))))
                .compose(done -> HistoryStore.move(tx, outcome))
                .compose(done -> HistoryStore.attachLate(tx, outcome));
    }

    private static Future<Long> rowsRead(Tx tx) {
        return tx.list(
                        "select sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::bigint from pg_stat_xact_user_tables",
                        row -> row.getLong(0))
                .map(rows -> rows.get(0));
    }
}
