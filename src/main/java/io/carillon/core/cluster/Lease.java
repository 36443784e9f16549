package io.carillon.core.cluster;

import java.time.Instant;

/**
 * What this node may do, and until when.
 *
 * @param validUntil by {@link System#nanoTime}; from then on another node may own the slices
 * @param held an operator holds all firing
 * @param misfireBefore unsent instants before this were passed by an outage or a hold
 * @param backAt when the last outage ended
 * @param clockLostMs the sum of all the steps back that the cluster's clock has taken
 */
public record Lease(
        HeldSlices tenure, long validUntil, boolean held, Instant misfireBefore, Instant backAt, long clockLostMs) {
    /** Under a clock that has never stepped back. */
    public Lease(HeldSlices tenure, long validUntil, boolean held, Instant misfireBefore, Instant backAt) {
        this(tenure, validUntil, held, misfireBefore, backAt, 0);
    }

    public static Lease none() {
        return new Lease(HeldSlices.NONE, System.nanoTime(), false, Instant.EPOCH, Instant.EPOCH);
    }

    public boolean isValid() {
        return System.nanoTime() - validUntil < 0;
    }

    public Lease with(HeldSlices slices) {
        return new Lease(slices, validUntil, held, misfireBefore, backAt, clockLostMs);
    }

    /** The {@code sentAt} of a message sent now. It never steps back, or executors would take the message for stale. */
    public long stamp(long clockMillis) {
        return clockMillis + clockLostMs;
    }
}
