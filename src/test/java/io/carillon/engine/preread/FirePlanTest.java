package io.carillon.engine.preread;

import static io.carillon.testing.Samples.T0;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Misfire;
import io.carillon.core.job.ScheduleStore;
import io.carillon.schedule.Stretch;
import io.carillon.testing.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FirePlanTest {
    private static final Instant NOW = T0.plusSeconds(100);

    @Test
    void instantsAreWrittenThroughTheWindowAndItsStrideAndTheScheduleStopsAtTheNext() {
        FirePlan plan = plan("'schedule': {'every': '2s'}", NOW, Instant.EPOCH);
        assertThat(seconds(plan)).containsExactly(100L, 102L, 104L, 106L);
        assertThat(plan.advances().get(0).nextAt()).isEqualTo(T0.plusSeconds(108));
    }

    @Test
    void aBacklogIsNoMisfire() {
        FirePlan plan = plan("'schedule': {'every': '10s'}, 'misfire': 'skip'", T0.plusSeconds(70), Instant.EPOCH);
        assertThat(seconds(plan)).containsExactly(70L, 80L, 90L, 100L);
        assertThat(plan.passedOver()).isEmpty();
    }

    @Test
    void fireOnceCarriesTheLastMissedInstantAndWhatIsWithinTheThresholdJustFires() {
        FirePlan plan = plan("'schedule': {'every': '4s'}", T0, NOW.minusSeconds(5));
        assertThat(seconds(plan)).containsExactly(92L, 96L, 100L, 104L);
        assertThat(plan.fires()).extracting(NewFire::trigger).startsWith(Trigger.MISFIRE, Trigger.SCHEDULE);
        assertThat(plan.passedOver())
                .extracting(PassedOver::stretch)
                .containsExactly(new Stretch(T0, T0.plusSeconds(88), 23));
    }

    @Test
    void fireOnceRunsNothingThatIsTooLate() {
        FirePlan plan = plan("'schedule': {'every': '1m'}, 'tooLate': '30s'", T0, NOW.minusSeconds(5));
        assertThat(plan.fires()).isEmpty();
        assertThat(plan.passedOver().get(0).stretch().count()).isEqualTo(2);
        assertThat(plan.passedOver().get(0).reason().toString()).contains("at most 30s old");
    }

    @Test
    void aDelayJobWaitsForItsFireToEnd() {
        FirePlan plan = plan("'schedule': {'delay': '1s'}", NOW, Instant.EPOCH);
        assertThat(seconds(plan)).containsExactly(100L);
        assertThat(plan.advances().get(0).nextAt()).isNull();
    }

    @Property(seed = "11", tries = 200)
    void everyInstantIsFiredOrOnRecordExactlyOnce(
            @ForAll @IntRange(min = 1, max = 30) int period,
            @ForAll Misfire.Policy policy,
            @ForAll @IntRange(min = 1, max = 60) int limit) {
        String job =
                "'schedule': {'every': '%ds'}, 'misfire': '%s', 'catchUpLimit': %d".formatted(period, policy, limit);
        List<Long> covered = new ArrayList<>();
        long misfiresRun = 0;
        for (Instant next = T0; !next.isAfter(NOW.plusSeconds(5)); ) {
            FirePlan plan = plan(job, next, NOW.minusSeconds(5));
            plan.passedOver()
                    .forEach(passed -> LongStream.range(0, passed.stretch().count())
                            .forEach(i -> covered.add(
                                    Duration.between(T0, passed.stretch().first())
                                                    .toSeconds()
                                            + i * period)));
            covered.addAll(seconds(plan));
            misfiresRun += plan.fires().stream()
                    .filter(fire -> fire.trigger() == Trigger.MISFIRE)
                    .count();
            next = plan.advances().get(0).nextAt();
        }
        covered.removeIf(second -> second > 105);
        assertThat(covered)
                .containsExactlyElementsOf(LongStream.rangeClosed(0, 105 / period)
                        .map(i -> i * period)
                        .boxed()
                        .toList());
        long missed = 94 / period + 1;
        assertThat(misfiresRun)
                .isEqualTo(Math.min(
                        missed,
                        Map.of(Misfire.Policy.SKIP, 0, Misfire.Policy.FIRE_ONCE, 1)
                                .getOrDefault(policy, limit)));
    }

    private static FirePlan plan(String fields, Instant nextAt, Instant misfireBefore) {
        FirePlan plan = new FirePlan(NOW, NOW.plusSeconds(5), misfireBefore, 1000);
        plan.add(new ScheduleStore.Due(1, 1, nextAt), Samples.job(1, fields), false);
        return plan;
    }

    private static List<Long> seconds(FirePlan plan) {
        return plan.fires().stream()
                .map(fire -> Duration.between(T0, fire.scheduledAt()).toSeconds())
                .toList();
    }
}
