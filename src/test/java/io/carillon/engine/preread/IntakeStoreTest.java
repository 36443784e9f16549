package io.carillon.engine.preread;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.Room;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class IntakeStoreTest {
    private static final HeldSlices SLICE_ONE = HeldSlices.of(Stream.of(new HeldSlices.Grant(1, 1, Instant.EPOCH)));

    @Test
    void aGroupsBacklogStandsInFrontOfNoOtherAndGoesInOrder(Vertx vertx) {
        try (TestDatabase db = TestDatabase.create()) {
            db.execute("""
                    insert into live_run (id, fire_id, job_id, group_id, intake_at, scheduled_at, due_at, shard_index, shard_total, attempt, trigger)
                    select id, id, job, job, at, at, at, 0, 1, 1, 'manual' from (
                        select generate_series(1, 5000), 1, now() - interval '1 h'
                        union all values (6001, 33, now()), (6002, 65, now() + interval '1 h'), (6003, 2, now())) made(id, job, at)
                    """);
            Database pool = new Database(
                    vertx, db.connector().withIndexPlans(), new Notices(new Bus(vertx)), 1, Duration.ofSeconds(30));

            assertThat(take(pool))
                    .containsExactlyElementsOf(LongStream.concat(LongStream.rangeClosed(1, 1000), LongStream.of(6001))
                            .boxed()
                            .toList());
            assertThat(take(pool))
                    .containsExactlyElementsOf(
                            LongStream.rangeClosed(1001, 3000).boxed().toList());
            assertThat(take(pool)).hasSize(2000).endsWith(5000L);
            assertThat(take(pool)).isEmpty();
            pool.close().await();
        }
    }

    private static List<Long> take(Database pool) {
        return pool
                .transaction(tx ->
                        IntakeStore.take(tx, SLICE_ONE, Instant.now().plusSeconds(60), new Room(1, true, List.of())))
                .await()
                .stream()
                .map(LiveRun::id)
                .toList();
    }
}
