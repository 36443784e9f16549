package io.carillon.flow.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.testing.Samples;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class FanOutStoreTest {
    @Test
    void lettingItemsGoReadsOnlyTheHeadOfTheirOwnFire(Vertx vertx) {
        try (TestDatabase db = TestDatabase.create()) {
            Database database = new Database(
                    vertx, db.connector().withIndexPlans(), new Notices(new Bus(vertx)), 1, Duration.ofMinutes(1));
            Fire fire = new Fire(3000, 1, 1, Trigger.FLOW, Samples.T0, FireDetail.NONE);
            db.execute("vacuum analyze");
            database.transaction(tx -> FanOutStore.letGo(tx, fire, 2)).await();
            db.execute("""
                    insert into live_run (id, fire_id, job_id, group_id, scheduled_at, due_at, shard_index, shard_total, attempt, trigger, intake_at)
                    select n, n / 3000 * 3000, 1, 1, now(), now(), n % 3000, 3000, 1, 'flow', 'infinity' from generate_series(0, 5999) n
                    """);

            long read = database.transaction(tx -> FanOutStore.letGo(tx, fire, 2)
                            .compose(found -> tx.sql(
                                            "select seq_tup_read + idx_tup_fetch as read from pg_stat_xact_user_tables where relname = 'live_run'")
                                    .one(row -> row.getLong("read"))))
                    .await();
            database.close().await();

            assertThat(db.query("select id from live_run where intake_at < 'infinity' order by id"))
                    .extracting(row -> row.get("id"))
                    .containsExactly(3000L, 3001L);
            assertThat(read).isBetween(1L, 20L);
        }
    }
}
