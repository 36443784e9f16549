package io.carillon.engine.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Shard;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.Route;
import io.carillon.testing.Samples;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RouterTest {
    private final Router router = new Router(new SplittableRandom(5));
    private final List<Executor> three = Samples.executors(3);
    private long nextId = 1;

    @ParameterizedTest
    @EnumSource(names = {"ROUND_ROBIN", "LFU", "LRU"})
    void theseSpreadAJobEvenly(Route route) {
        assertThat(counts(route, three, 30).values()).containsExactly(10L, 10L, 10L);
    }

    @Test
    void firstLastAndRandom() {
        assertThat(counts(Route.FIRST, three, 5)).containsOnlyKeys(three.get(0));
        assertThat(counts(Route.LAST, three, 5)).containsOnlyKeys(three.get(2));
        assertThat(counts(Route.RANDOM, three, 300).values()).hasSize(3).allMatch(count -> count > 60);
    }

    @Test
    void aNewcomerIsNotFloodedByLfu() {
        counts(Route.LFU, three.subList(0, 2), 100);
        assertThat(counts(Route.LFU, three, 9).values()).containsExactly(3L, 3L, 3L);
    }

    @Test
    void consistentHashMovesOnlyTheJobsOfAnExecutorThatLeaves() {
        List<Executor> two = three.subList(0, 2);
        Set<Executor> used = new HashSet<>();
        for (long job = 1; job <= 200; job++) {
            Executor before = pick(Route.CONSISTENT_HASH, job, three);
            used.add(before);
            if (two.contains(before)) {
                assertThat(pick(Route.CONSISTENT_HASH, job, two)).isEqualTo(before);
            }
        }
        assertThat(used).hasSize(3);
    }

    @Test
    void theHashIsTheFirstFourBytesOfMd5LittleEndian() {
        // MD5("1") is c4ca4238...
        assertThat(HashRing.hash("1")).isEqualTo(0x3842cac4L);
    }

    @ParameterizedTest
    @EnumSource(Route.class)
    void theShardsOfAFireAreSpreadEvenlyWhateverTheRoute(Route route) {
        Job job = Samples.job(1, "");
        Map<Executor, Long> shards = Shard.all(6).stream()
                .map(shard -> router.pick(route, Samples.run(10 + shard.index(), 10, job, Samples.T0, shard), three))
                .collect(Collectors.groupingBy(executor -> executor, Collectors.counting()));
        assertThat(shards.values()).containsExactly(2L, 2L, 2L);
    }

    private Map<Executor, Long> counts(Route route, List<Executor> executors, int fires) {
        return Stream.generate(() -> pick(route, 1, executors))
                .limit(fires)
                .collect(Collectors.groupingBy(executor -> executor, Collectors.counting()));
    }

    private Executor pick(Route route, long jobId, List<Executor> executors) {
        long id = nextId++;
        return router.pick(route, Samples.run(id, id, Samples.job(jobId, ""), Samples.T0, Shard.WHOLE), executors);
    }
}
