package io.carillon.service;

import io.carillon.bus.Loop;
import io.carillon.store.AuditStore;
import io.carillon.store.Database;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;

/** Drops the audit lines of triggers once the fires that they made have left the history. */
public final class AuditUpkeepVerticle extends VerticleBase {
    private static final Duration PERIOD = Duration.ofMinutes(10);

    private final Database database;
    private final Duration retention;
    private final Loop loop = new Loop("Purging the audit trail", this::purge);

    public AuditUpkeepVerticle(Database database, Duration retention) {
        this.database = database;
        this.retention = retention;
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(PERIOD.toMillis(), id -> loop.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        loop.stop();
        return Future.succeededFuture();
    }

    private Future<?> purge() {
        return database.session(tx -> AuditStore.purgeTriggers(tx, retention)).onSuccess(more -> {
            if (more) {
                loop.wake();
            }
        });
    }
}
