package io.carillon.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PriorityLineTest {
    private long now;
    private final PriorityLine<String> line = new PriorityLine<>(() -> now);

    @Test
    void higherGoesFirstAndEqualInOrder() {
        line.add("low", 0);
        line.add("first", 5);
        line.add("second", 5);
        line.add("high", 9);
        line.putBack("refused", 5);

        assertThat(Stream.generate(line::poll).limit(6))
                .containsExactly("high", "refused", "first", "second", "low", null);
    }

    @Test
    void anOverdueWaiterGetsEveryTenthTurn() {
        IntStream.range(0, 5).forEach(i -> line.add("low", 0));
        now = 1;
        IntStream.range(0, 100).forEach(i -> line.add("high", 9));
        assertThat(Stream.generate(line::poll).limit(30)).containsOnly("high");

        now = PriorityLine.PATIENCE_MS;

        assertThat(IntStream.rangeClosed(1, 30).filter(turn -> "low".equals(line.poll())))
                .containsExactly(10, 20, 30);
    }
}
