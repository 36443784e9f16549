package io.carillon.platform.bus;

import io.vertx.core.Future;
import io.vertx.core.Vertx;

/**
 * A stage that takes whatever has gathered runs flat out under a steady stream, and spends most of its time on the fixed
 * cost of small transactions. A short rest lets its next batch grow.
 */
public final class Pace {
    private static final int STREAM = 8;
    private static final int LARGE = 400;
    private static final long REST_MS = 10;

    private Pace() {}

    /** No rest follows a lone item, which somebody may be waiting behind, or a batch that is large already. */
    public static Future<Void> after(Vertx vertx, int batchSize) {
        return batchSize < STREAM || batchSize >= LARGE ? Future.succeededFuture() : vertx.timer(REST_MS);
    }
}
