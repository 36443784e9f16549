package io.carillon.engine.lease;

import io.carillon.core.cluster.ClockStore;
import io.carillon.core.cluster.Renewal;
import io.carillon.platform.db.Tx;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When the database's clock is believed. A step back is, at once, so that nothing is early. A large step forward would
 * move every schedule past the present for good, so it is not until there is more evidence.
 */
final class ClockRules {
    private static final Duration LONGEST_DOUBT = Duration.ofMinutes(10);

    /** Two measurements of one jump differ by the latency of the statements. */
    private static final long SAME_JUMP_MS = 5000;

    private ClockRules() {}

    /**
     * Judges a break in the renewals.
     *
     * @param expected the time by the node's monotonic clock, which tells a jump from an outage; null if it has just started
     * @param timeOfDay by the node's machine, which serves in that case
     * @param outage the longest gap that counts as none
     */
    static ClockStore.Resumption judge(
            Renewal.Clock clock, @Nullable Instant expected, Instant timeOfDay, Duration outage) {
        long now = clock.now().toEpochMilli();
        long before = clock.aliveAt().toEpochMilli() - clock.aheadMs();
        long reckoned = expected != null ? expected.toEpochMilli() : Math.max(before, timeOfDay.toEpochMilli());
        long ahead = now - reckoned > Tx.LARGE_JUMP.toMillis() ? now - reckoned : 0;
        boolean same = Math.abs(ahead - clock.aheadMs()) < SAME_JUMP_MS;
        long disbelieved = same ? clock.aheadMs() : ahead;
        long believed = now - disbelieved;
        boolean steppedBack = expected != null || believed < before;
        return new ClockStore.Resumption(
                disbelieved,
                disbelieved > 0 && !same,
                steppedBack ? Math.max(0, reckoned - believed) : 0,
                believed - before > outage.toMillis());
    }

    static boolean endsDoubt(Renewal.Clock clock) {
        Instant since = clock.doubtedAt();
        return since != null && (clock.agreed() || !clock.now().isBefore(since.plus(LONGEST_DOUBT)));
    }
}
