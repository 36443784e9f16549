package io.carillon.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PermitLineTest {
    private static final Instant OVERDUE = Instant.ofEpochSecond(60);

    @Test
    void aRunThatNeedsSeveralKeepsOneOfEachFromThoseBehindIt() {
        List<PermitLine.Waiter> line = List.of(
                waiter(1, 5, "a", "b"),
                waiter(2, 5, "a", "b"),
                waiter(3, 5, "b"),
                waiter(4, 5, "b"),
                waiter(5, 5, "c"));

        assertThat(PermitLine.next(line, Map.of("a", 0, "b", 2, "c", 1), OVERDUE)
                        .granted())
                .containsExactly(line.get(2), line.get(4));
    }

    @Test
    void aLimitBelowWhatIsHeldGrantsNothing() {
        assertThat(PermitLine.next(List.of(waiter(1, 9, "a")), Map.of("a", -1), OVERDUE)
                        .granted())
                .isEmpty();
    }

    @Test
    void anOverdueWaiterIsPassedOverNineTimes() {
        PermitLine.Waiter low = waiter(1, 0, "a");
        assertThat(PermitLine.next(List.of(low, waiter(2, 9, "a")), Map.of("a", 1), Instant.ofEpochSecond(9))
                        .passedOver())
                .isEmpty();

        for (int turn = 0; turn < 9; turn++) {
            low = PermitLine.next(List.of(low, waiter(2 + turn, 9, "a")), Map.of("a", 1), OVERDUE)
                    .passedOver()
                    .get(0);
        }

        assertThat(PermitLine.next(List.of(low, waiter(20, 9, "a")), Map.of("a", 1), OVERDUE)
                        .granted())
                .containsExactly(low);
    }

    private static PermitLine.Waiter waiter(long id, int priority, String... resources) {
        return new PermitLine.Waiter(new Permit(id, 1), id, List.of(resources), priority, Instant.ofEpochMilli(id), 0);
    }
}
