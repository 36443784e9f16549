package io.carillon.executor;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The verticle's context, with its timers and clocks. */
record Loop(Context context, Clock clock, LongSupplier monotonicMillis) {
    private static final long POLL_MS = 20;

    Vertx vertx() {
        return context.owner();
    }

    /** Any thread may call this. */
    void execute(Runnable action) {
        context.runOnContext(ignored -> action.run());
    }

    long after(long millis, Runnable action) {
        return vertx().setTimer(Math.max(1, millis), id -> action.run());
    }

    void cancel(long timer) {
        vertx().cancelTimer(timer);
    }

    long ticks() {
        return monotonicMillis.getAsLong();
    }

    /** Succeeds once the condition holds or the time is up. It polls, which suits start and stop only. */
    Future<Void> until(BooleanSupplier condition, Duration limit) {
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
