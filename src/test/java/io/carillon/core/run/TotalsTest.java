package io.carillon.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Shard;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.testing.Samples;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class TotalsTest {
    private static final String TOTALS = """
            select concat_ws(' ', sum(succeeded), sum(failed), sum(stopped), sum(skipped)) from %s having count(*) > 0
            """;
    private static final List<RunState> ENDS =
            List.of(RunState.SUCCEEDED, RunState.FAILED, RunState.LOST, RunState.KILLED, RunState.SKIPPED);

    private final Random random = new Random(7);
    private TestDatabase db;
    private Database database;
    private long lastId;

    @BeforeEach
    void open(Vertx vertx) {
        db = TestDatabase.create();
        database = new Database(
                vertx, db.connector().withIndexPlans(), new Notices(new Bus(vertx)), 2, Duration.ofMinutes(1));
    }

    @AfterEach
    void close() {
        database.close().await();
        db.close();
    }

    @Test
    void aSmallBatchIsCountedAsItIsStored() {
        end(20);

        assertTotalsMatchHistory();
        assertThat(database.transaction(TotalsStore::catchUp).await()).isZero();
    }

    @Test
    void aLargeBatchAndThoseBehindItAreCountedOnceAndInOrder() {
        end(20);
        end(500);
        end(30);

        assertThat(database.transaction(TotalsStore::catchUp).await()).isEqualTo(530);
        assertThat(database.transaction(TotalsStore::catchUp).await()).isZero();
        assertTotalsMatchHistory();
    }

    @Test
    void aBatchDoesNotWaitForAnotherThatIsBeingCounted() {
        Promise<Void> counted = Promise.promise();
        Promise<Void> mayCommit = Promise.promise();
        Future<?> first = end(20, () -> {
            counted.complete();
            return mayCommit.future();
        });
        counted.future().await();

        end(30);
        mayCommit.complete();
        first.await();

        assertThat(database.transaction(TotalsStore::catchUp).await()).isEqualTo(30);
        assertTotalsMatchHistory();
    }

    private void end(int count) {
        end(count, Future::succeededFuture).await();
    }

    private Future<?> end(int count, Supplier<Future<Void>> beforeCommit) {
        List<LiveRun> runs = Stream.generate(() -> ++lastId)
                .limit(count)
                .map(id -> Samples.run(id, id, Samples.job(1 + random.nextInt(40), ""), Samples.T0, Shard.WHOLE))
                .toList();
        List<Outcome> outcomes = runs.stream()
                .map(run -> Outcome.of(run, ENDS.get(random.nextInt(ENDS.size())), Phrase.verbatim("")))
                .toList();
        return database.transaction(tx -> LiveRunStore.insert(tx, runs, false)
                .compose(inserted -> HistoryStore.move(tx, outcomes))
                .compose(moved -> beforeCommit.get()));
    }

    private void assertTotalsMatchHistory() {
        String history = """
                (select (state = 'succeeded')::int as succeeded, (state in ('failed', 'lost'))::int as failed,
                        (state = 'killed')::int as stopped, (state = 'skipped')::int as skipped from run) runs
                """;
        for (String table : List.of("job_hour", "group_hour")) {
            assertThat(db.number("select count(*) from (%s intersect %s) same"
                            .formatted(TOTALS.formatted(table), TOTALS.formatted(history))))
                    .as(table)
                    .isOne();
        }
        assertThat(db.number("""
                select count(*) from (
                    (select distinct on (job_id) job_id, id from run where state = 'succeeded' order by job_id, id desc)
                    except (select distinct on (job_id) job_id, last_run_id from job_hour order by job_id, hour desc)) wrong
                """)).isZero();
    }
}
