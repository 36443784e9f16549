package io.carillon.core.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CyclesTest {
    @Property(seed = "1", tries = 300)
    void findsARealCycleExactlyWhenPeelingLeavesSomething(@ForAll long seed) {
        Random random = new Random(seed);
        Map<Integer, List<Integer>> edges = new HashMap<>();
        IntStream.range(0, 8)
                .forEach(node -> edges.put(
                        node, random.ints(random.nextInt(3), 0, 12).boxed().toList()));
        Set<Integer> left = new HashSet<>(edges.keySet());
        for (int round = 0; round < edges.size(); round++) {
            left.removeIf(node -> Collections.disjoint(edges.get(node), left));
        }

        List<Integer> cycle = Cycles.find(edges);

        assertThat(cycle.isEmpty()).isEqualTo(left.isEmpty());
        for (int i = 1; i < cycle.size(); i++) {
            assertThat(edges.get(cycle.get(i - 1))).contains(cycle.get(i));
            assertThat(cycle).endsWith(cycle.get(0));
        }
    }
}
