package io.carillon.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static final long FIRST = 1_800_000_000_000L;
    private static final Window WINDOW = new Window(FIRST, 10, 20);

    private final Tally tally = new Tally(WINDOW);

    @Test
    void latenessIsTheStartMinusTheInstant() {
        for (int fire = 0; fire < 200; fire++) {
            start(fire % 20, fire / 20, fire + 1);
        }
        Count count = tally.count(WINDOW.end());

        assertThat(count.p50()).isCloseTo(100, within(0.2));
        assertThat(count.p99()).isCloseTo(198, within(0.2));
        assertThat(count.worst()).isEqualTo(200);
        assertThat(result(count, 200).fault()).isEmpty();
        assertThat(result(count, 199).fault()).contains("1 not stored in time");
    }

    @Test
    void aDoubleDoesNotHideALoss() {
        for (int fire = 1; fire < 200; fire++) {
            start(fire % 20, fire / 20, 5);
        }
        start(3, 3, 9);

        assertThat(result(tally.count(WINDOW.end()), 199).fault()).contains("1 lost, 1 doubled");
    }

    @Test
    void instantsOutsideTheWindowAreIgnoredAndEarlyStartsAreCounted() {
        start(0, -1, 1500);
        start(0, 10, 5);
        start(0, 0, -1);
        Count count = tally.count(FIRST);

        assertThat(count.started()).isEqualTo(1);
        assertThat(count.early()).isEqualTo(1);
    }

    @Test
    void aStepIsHopelessOnceOverOnePercentAreASecondLate() {
        for (int slot = 0; slot < 17; slot++) {
            start(slot, 0, 5);
        }
        assertThat(tally.count(FIRST + 999).hopeless(WINDOW)).isFalse();
        start(17, 0, 1000);
        assertThat(tally.count(FIRST + 1001).hopeless(WINDOW)).isTrue();
        start(18, 0, 999);
        assertThat(tally.count(FIRST + 1001).hopeless(WINDOW)).isFalse();
    }

    @Test
    void latenessHasSettledOnlyAfterAnUnbrokenCalm() {
        int[] late = {900, 900, 5, 900, 5, 5, 5, 900, 5, 5};
        for (int second = 0; second < late.length; second++) {
            start(0, second, late[second]);
        }
        Count count = tally.count(WINDOW.end());

        assertThat(count.secondsToSettle(1, 100, 3)).isEqualTo(3);
        assertThat(count.secondsToSettle(1, 100, 4)).isEqualTo(-1);
    }

    @Test
    void anAdminsFireBelongsToTheLatestInstantOfItsPhase() {
        PhasedJob job = PhasedJob.ofParam(PhasedJob.numbered(17, 5).param());

        assertThat(job).isEqualTo(new PhasedJob(3, 5, 2));
        assertThat(job.instant(FIRST + 2300)).isEqualTo(FIRST + 2000);
        assertThat(job.instant(FIRST + 6500)).isEqualTo(FIRST + 2000);
        assertThat(job.instant(FIRST + 6990)).isEqualTo(FIRST + 7000);
    }

    @Property(tries = 100, seed = "5")
    void everyStartIsEitherDistinctOrDoubled(@ForAll List<@IntRange(max = 199) Integer> fires) {
        Tally fresh = new Tally(WINDOW);
        fires.forEach(fire -> fresh.scheduled(fire % 20, FIRST + fire / 20 * 1000, WINDOW.end() * 1000));
        Count count = fresh.count(WINDOW.end());

        assertThat(count.started()).isEqualTo(Set.copyOf(fires).size());
        assertThat(count.started() + count.doubled()).isEqualTo(fires.size());
    }

    private void start(int slot, int second, int lateMillis) {
        long instant = FIRST + second * 1000L;
        tally.scheduled(slot, instant, (instant + lateMillis) * 1000);
    }

    private static Result result(Count count, long stored) {
        return new Result(WINDOW, count, false, count.started() - stored, "");
    }
}
