package io.carillon.engine.lease;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The database's clock, carried forward by this node's monotonic one. A reading is taken to have been made when its
 * reply arrived, so this clock lags a little and is never ahead. Any thread may read it; one verticle sets it.
 */
public final class ClusterClock implements InstantSource {
    /** Few enough that drift between the two clocks stays far below a millisecond. */
    private static final int READINGS = 8;

    private final LongSupplier nanoTime;
    private final Deque<Long> offsets = new ArrayDeque<>();
    private volatile long offset;
    private Instant latestBeforeStep = Instant.EPOCH;

    /** {@code guess} serves until the first reading; nothing is scheduled by it. */
    public ClusterClock(LongSupplier nanoTime, Instant guess) {
        this.nanoTime = nanoTime;
        offset = nanos(guess) - nanoTime.getAsLong();
    }

    /** Takes in that the database's clock showed {@code time} at some moment between {@code askedAt} and now. */
    public void observe(Instant time, long askedAt) {
        latestBeforeStep = isSet() ? latest() : latestBeforeStep;
        long greatestPossible = nanos(time) - askedAt;
        // A reading above what is now possible means that the database's clock stepped back.
        offsets.removeIf(earlier -> earlier > greatestPossible);
        offsets.add(nanos(time) - nanoTime.getAsLong());
        if (offsets.size() > READINGS) {
            offsets.remove();
        }
        offset = Collections.max(offsets);
    }

    boolean isSet() {
        return !offsets.isEmpty();
    }

    /** The latest time that it has shown, which after a step back is not the present one. For the verticle that sets it. */
    Instant latest() {
        return Collections.max(List.of(latestBeforeStep, instant()));
    }

    @Override
    public long millis() {
        return Math.floorDiv(nanoTime.getAsLong() + offset, 1_000_000);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    private static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }
}
