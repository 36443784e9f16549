package io.carillon.flow;

import io.carillon.bus.Loop;
import io.carillon.store.Database;
import io.carillon.store.FlowRunStore;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;

/** Applies the retention of history to flow runs. Safe on several nodes at once. */
public final class FlowUpkeepVerticle extends VerticleBase {
    private static final long FIRST_MS = Duration.ofSeconds(15).toMillis();
    private static final long EVERY_MS = Duration.ofMinutes(10).toMillis();

    private final Database database;
    private final Duration retention;
    private final Loop purging = new Loop("Applying retention to flow runs", this::purge);

    public FlowUpkeepVerticle(Database database, Duration retention) {
        this.database = database;
        this.retention = retention;
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(FIRST_MS, EVERY_MS, id -> purging.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        purging.stop();
        return Future.succeededFuture();
    }

    private Future<?> purge() {
        return database.session(tx -> FlowRunStore.purge(tx, retention)).onSuccess(removed -> {
            if (removed > 0) {
                purging.wake();
            }
        });
    }
}
