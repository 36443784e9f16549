package io.carillon.engine.ring;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.engine.signal.Alarm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimeWheelTest {
    @Property(seed = "7", tries = 200)
    void everyAlarmIsReleasedOnceInOrderAtTheFirstTurnThatIsNotEarly(@ForAll long seed) {
        Random random = new Random(seed);
        long now = 1_000_000;
        TimeWheel wheel = new TimeWheel(now);
        List<Alarm> pending = new ArrayList<>();
        for (int step = 0; step < 200; step++) {
            Alarm alarm = new Alarm(step, now + random.nextInt(-3000, random.nextBoolean() ? 5000 : 200_000));
            wheel.add(alarm);
            pending.add(alarm);
            // Mostly small steps; sometimes a stall longer than the wheel, or a clock that steps back.
            now += random.nextInt(20) == 0 ? random.nextInt(-40_000, 150_000) : random.nextInt(1500);
            long at = now;
            wheel.turn(at);
            List<Alarm> due =
                    pending.stream().filter(each -> each.dueAtMillis() <= at).toList();
            List<Alarm> released = wheel.release(at);
            assertThat(released)
                    .containsExactlyInAnyOrderElementsOf(due)
                    .isSortedAccordingTo(Comparator.comparingLong(Alarm::dueAtMillis));
            pending.removeAll(due);
        }
    }

    @Test
    void theComingSecondIsOpenSoItsInstantsGetATimer() {
        TimeWheel wheel = new TimeWheel(10_000);
        wheel.add(new Alarm(1, 11_999));
        wheel.turn(10_000);
        assertThat(wheel.nextInstant()).isEqualTo(11_999);
        assertThat(wheel.release(11_998)).isEmpty();
    }
}
