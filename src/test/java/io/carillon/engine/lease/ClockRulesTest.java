package io.carillon.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.ClockStore;
import io.carillon.core.cluster.Renewal;
import io.carillon.platform.db.Tx;
import io.carillon.testing.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ClockRulesTest {
    private static final Instant T = Samples.T0;
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration OUTAGE = Duration.ofSeconds(5);

    @Test
    void anOutageThatTheNodeLivedThroughIsNoJump() {
        assertThat(judge(T.plus(DAY), T, 0, T.plus(DAY), T)).isEqualTo(new ClockStore.Resumption(0, false, 0, true));
    }

    @Test
    void aLargeJumpIsDoubtedThroughAnOutageAndForgottenWhenCorrected() {
        long day = DAY.toMillis();
        Instant later = T.plusSeconds(30);

        assertThat(judge(T.plus(DAY), T, 0, T, T)).isEqualTo(new ClockStore.Resumption(day, true, 0, false));
        assertThat(judge(later.plus(DAY), T.plus(DAY), day, later, later))
                .isEqualTo(new ClockStore.Resumption(day, false, 0, true));
        assertThat(judge(T, T.plus(DAY), day, T, T)).isEqualTo(new ClockStore.Resumption(0, false, 0, false));
    }

    @Test
    void aNodeThatHasJustStartedGoesByItsTimeOfDay() {
        assertThat(judge(T.plus(DAY), T, 0, null, T.plus(DAY))).isEqualTo(new ClockStore.Resumption(0, false, 0, true));
        assertThat(judge(T.plus(DAY), T, 0, null, T).jumped()).isTrue();
    }

    @Property(seed = "16", tries = 200)
    void theBelievedTimeIsNeverAheadOfTheClockAndTheStampNeverGoesBack(@ForAll long seed) {
        Random random = new Random(seed);
        Instant clock = T;
        long ahead = 0;
        for (int step = 0; step < 20; step++) {
            Instant expected = clock.minusMillis(ahead);
            Instant next = clock.plusSeconds(random.nextInt(-200, 200));
            ClockStore.Resumption judged = judge(next, clock, ahead, expected, T);
            Instant believed = next.minusMillis(judged.aheadMs());

            assertThat(believed).isBeforeOrEqualTo(next).isBeforeOrEqualTo(expected.plus(Tx.LARGE_JUMP));
            assertThat(believed.plusMillis(judged.lostMs())).isAfterOrEqualTo(expected);
            clock = next;
            ahead = judged.aheadMs();
        }
    }

    @Test
    void doubtEndsWhenAllNodesAgreeOrAfterTenMinutes() {
        assertThat(ClockRules.endsDoubt(new Renewal.Clock(T.plusSeconds(599), T, 1, T, false, 0)))
                .isFalse();
        assertThat(ClockRules.endsDoubt(new Renewal.Clock(T.plusSeconds(600), T, 1, T, false, 0)))
                .isTrue();
        assertThat(ClockRules.endsDoubt(new Renewal.Clock(T, T, 1, T, true, 0))).isTrue();
    }

    private static ClockStore.Resumption judge(
            Instant now, Instant aliveAt, long aheadMs, Instant expected, Instant timeOfDay) {
        return ClockRules.judge(new Renewal.Clock(now, aliveAt, aheadMs, null, false, 0), expected, timeOfDay, OUTAGE);
    }
}
