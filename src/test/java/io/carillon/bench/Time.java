package io.carillon.bench;

import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The wall clock, which all of the benchmark's processes share, and waiting on it. */
final class Time {
    static final long SECOND = 1000;

    private Time() {}

    static long now() {
        return System.currentTimeMillis();
    }

    static long micros() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    }

    /** The first whole second that is more than this many seconds away. */
    static long secondAfter(int seconds) {
        return (now() / SECOND + 1 + seconds) * SECOND;
    }

    static void sleepUntil(long millis) {
        while (now() < millis) {
            LockSupport.parkUntil(millis);
        }
    }

    /** Whether the condition came true in time. */
    static boolean within(long limitMillis, long everyMillis, BooleanSupplier condition) {
        long deadline = now() + limitMillis;
        while (!condition.getAsBoolean()) {
            if (now() >= deadline) {
                return false;
            }
            sleepUntil(now() + everyMillis);
        }
        return true;
    }

    static void await(String what, long everyMillis, BooleanSupplier condition) {
        if (!within(60 * SECOND, everyMillis, condition)) {
            throw new IllegalStateException("Waited a minute for " + what);
        }
    }

    static double millisOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
