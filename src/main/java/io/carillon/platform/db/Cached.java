package io.carillon.platform.db;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value from the database that is at most a few seconds old. It is read when asked for, so an idle node reads nothing. */
public final class Cached<T> {
    private static final Duration MAX_AGE = Duration.ofSeconds(3);
    private static final Duration LEAST_GAP = Duration.ofMillis(250);

    private final Vertx vertx;
    private final Supplier<Future<T>> read;
    private @Nullable Future<T> current;
    private @Nullable Future<T> coming;
    private long readAt = System.nanoTime();

    public Cached(Vertx vertx, Supplier<Future<T>> read) {
        this.vertx = vertx;
        this.read = read;
    }

    public synchronized Future<T> get() {
        return current == null || current.failed() || age().compareTo(MAX_AGE) > 0 ? reload() : current;
    }

    /** A value read after this call. However many ask, it is read only a few times a second. */
    public synchronized Future<T> fresh() {
        if (coming == null) {
            Promise<T> next = Promise.promise();
            coming = next.future();
            vertx.setTimer(
                    Math.max(1, LEAST_GAP.minus(age()).toMillis()),
                    id -> reloadComing().onComplete(next));
        }
        return coming;
    }

    public synchronized void forget() {
        current = null;
    }

    private synchronized Future<T> reloadComing() {
        coming = null;
        return reload();
    }

    private Future<T> reload() {
        readAt = System.nanoTime();
        current = read.get();
        return current;
    }

    private Duration age() {
        return Duration.ofNanos(System.nanoTime() - readAt);
    }
}
