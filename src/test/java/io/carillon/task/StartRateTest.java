package io.carillon.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StartRateTest {
    private static final long MILLI = 1_000_000;

    @Property(tries = 200, seed = "21")
    void aBacklogIsWorkedOffAtTheRateAndNeverInABurst(
            @ForAll @IntRange(min = 1, max = 50_000) int perSecond, @ForAll long seed) {
        Random random = new Random(seed);
        // The monotonic clock may start anywhere, and may overflow.
        long start = random.nextBoolean() ? Long.MAX_VALUE - 3000 * MILLI : random.nextLong();
        StartRate rate = new StartRate(start - 60_000 * MILLI);
        int[] started = new int[10_000];
        for (int ms = 0; ms < started.length; ms += 1 + random.nextInt(40)) {
            started[ms] = rate.allowance(perSecond, start + ms * MILLI);
            rate.spend(started[ms], perSecond);
        }
        assertThat(Arrays.stream(started).sum()).isGreaterThanOrEqualTo((int) (9.9 * perSecond));
        for (int from = 0; from < 9000; from += 100) {
            assertThat(Arrays.stream(started, from, from + 1000).sum())
                    .isLessThanOrEqualTo((int) (1.05 * perSecond) + 1);
        }
    }
}
