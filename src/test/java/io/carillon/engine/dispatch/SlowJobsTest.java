package io.carillon.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SlowJobsTest {
    private final SlowJobs jobs = new SlowJobs();

    @Test
    void tenSlowDispatchesInAMinuteMakeAJobSlowUntilTheyAge() {
        for (int second = 0; second < 10; second++) {
            assertThat(jobs.isSlow(1, second * 1000L)).isFalse();
            jobs.dispatched(1, 501, second * 1000L);
            jobs.dispatched(2, 500, second * 1000L);
        }
        assertThat(jobs.isSlow(1, 10_000)).isTrue();
        assertThat(jobs.isSlow(2, 10_000)).isFalse();
        assertThat(jobs.sweep(10_000)).isEqualTo(1);
        assertThat(jobs.isSlow(1, 60_001)).isFalse();
    }
}
