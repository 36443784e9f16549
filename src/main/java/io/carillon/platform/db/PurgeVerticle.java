package io.carillon.platform.db;

import io.carillon.platform.bus.SerialTask;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.function.Function;

/** Applies retention to one feature's tables. Every node does, so a purge must be safe on several at once. */
public final class PurgeVerticle extends VerticleBase {
    private static final long FIRST_MS = Duration.ofSeconds(15).toMillis();
    private static final long EVERY_MS = Duration.ofMinutes(10).toMillis();

    private final SerialTask purging;

    /** {@code purge} gives whether more may be left, and is then called again at once. */
    public PurgeVerticle(String name, Database database, Function<Tx, Future<Boolean>> purge) {
        purging = new SerialTask(
                name,
                () -> database.session(tx -> tx.clockIsBelieved()
                                .compose(believed -> believed ? purge.apply(tx) : Future.succeededFuture(false)))
                        .onSuccess(this::goOn));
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

    private void goOn(boolean more) {
        if (more) {
            purging.wake();
        }
    }
}
