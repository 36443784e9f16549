package io.carillon.faults;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** The machine's monotonic clock, which all its processes share and no fault skews, shown as the time of day. */
record TrueClock(long offsetNanos) {
    static final TrueClock HARNESS = calibrate();

    long millis() {
        return Math.floorDiv(System.nanoTime() + offsetNanos, 1_000_000);
    }

    static long now() {
        return HARNESS.millis();
    }

    static void sleep(long millis) {
        sleepUntil(now() + millis);
    }

    static void sleepUntil(long instant) {
        for (long left = instant - now(); left > 0; left = instant - now()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(left));
        }
    }

    /** Whether the condition came true in time. */
    static boolean within(long millis, BooleanSupplier condition) {
        long start = now();
        while (!condition.getAsBoolean()) {
            long waited = now() - start;
            if (waited > millis) {
                return false;
            }
            sleep(Math.max(50, waited / 50));
        }
        return true;
    }

    /** A pause between the two readings only lowers the difference, so the greatest is the best. */
    private static TrueClock calibrate() {
        return new TrueClock(
                LongStream.generate(() -> ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime())
                        .limit(1000)
                        .max()
                        .orElseThrow());
    }
}
