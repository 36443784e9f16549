package io.carillon.executor.impl;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The verticle's context, with its timers and clocks. */
public record VerticleLoop(Context context, Clock clock, LongSupplier monotonicMillis) {
    private static final long POLL_MS = 20;

    public Vertx vertx() {
        return context.owner();
    }

    /** Any thread may call this. */
    public void execute(Runnable action) {
        context.runOnContext(ignored -> action.run());
    }

    /** Starts the work on the context. Any thread may call this. */
    public <T> Future<T> call(Supplier<Future<T>> work) {
        return Future.future(done -> execute(
                () -> Future.succeededFuture().compose(ready -> work.get()).onComplete(done)));
    }

    public long after(long millis, Runnable action) {
        return vertx().setTimer(Math.max(1, millis), id -> action.run());
    }

    public void cancel(long timer) {
        vertx().cancelTimer(timer);
    }

    public long ticks() {
        return monotonicMillis.getAsLong();
    }

    /** Succeeds once the condition holds or the time is up. It polls, which suits start and stop only. */
    public Future<Void> until(BooleanSupplier condition, Duration limit) {
        Promise<Void> done = Promise.promise();
        poll(condition, ticks() + limit.toMillis(), done);
        return done.future();
    }

    private void poll(BooleanSupplier condition, long deadline, Promise<Void> done) {
        if (condition.getAsBoolean() || ticks() >= deadline) {
            done.complete();
        } else {
            after(POLL_MS, () -> poll(condition, deadline, done));
        }
    }
}
