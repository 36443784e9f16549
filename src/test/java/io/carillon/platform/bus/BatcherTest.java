package io.carillon.platform.bus;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private final List<List<Integer>> batches = new ArrayList<>();
    private final List<Runnable> endings = new ArrayList<>();

    @Test
    void aSecondBatchStartsOnlyOnceEnoughWaitsAndNeverAThird() {
        Batcher<Integer, Integer> batcher =
                new Batcher<Integer, Integer>(item -> 1, 10, 100, this::work).overlappingAt(3);

        List<Future<Integer>> answers =
                IntStream.rangeClosed(1, 8).mapToObj(batcher::submit).toList();
        assertThat(batches).containsExactly(List.of(1), List.of(2, 3, 4));

        endings.get(1).run();
        assertThat(batches).last().isEqualTo(List.of(5, 6, 7, 8));
        assertThat(answers.get(2).result()).isEqualTo(3);
        assertThat(answers.get(0).isComplete()).isFalse();
    }

    private Future<List<Integer>> work(List<Integer> batch) {
        batches.add(batch);
        return Future.future(done -> endings.add(() -> done.complete(batch)));
    }
}
