package io.carillon.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.Samples;
import java.time.Instant;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ClusterClockTest {
    private static final long MILLI = 1_000_000;

    private long nanos = 123 * MILLI;

    @Property(seed = "3", tries = 100)
    void itIsNeverAheadOfTheDatabaseWhateverTheDelaysAndSteps(@ForAll long seed) {
        Random random = new Random(seed);
        ClusterClock clock = new ClusterClock(() -> nanos, Instant.EPOCH);
        Instant origin = Samples.T0;
        for (int reading = 0; reading < 50; reading++) {
            origin = origin.plusSeconds(random.nextInt(10) == 0 ? random.nextInt(-30, 30) : 0);
            long askedAt = nanos;
            nanos += random.nextInt(200) * MILLI;
            Instant shown = origin.plusNanos(nanos);
            nanos += random.nextInt(200) * MILLI;
            clock.observe(shown, askedAt);
            assertThat(clock.instant()).isBetween(origin.plusNanos(nanos).minusMillis(200), origin.plusNanos(nanos));
        }
    }

    @Test
    void oneSlowReplyDoesNotSetItBack() {
        ClusterClock clock = new ClusterClock(() -> nanos, Instant.EPOCH);
        clock.observe(Samples.T0, nanos);
        long askedAt = nanos;
        nanos += 900 * MILLI;
        clock.observe(Samples.T0, askedAt);
        assertThat(clock.instant()).isEqualTo(Samples.T0.plusMillis(900));
    }
}
