package io.carillon.engine.routing;

import io.carillon.core.group.Executor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The executor that has run this job least. A newcomer starts level with the least used, so it is not flooded. */
final class LeastFrequentlyUsed implements Strategy {
    private final int tieBreak;
    private Map<String, Long> uses = Map.of();

    LeastFrequentlyUsed(int tieBreak) {
        this.tieBreak = tieBreak;
    }

    @Override
    public int pick(List<Executor> executors) {
        long floor = uses.values().stream().min(Long::compare).orElse(0L);
        Map<String, Long> current = new HashMap<>();
        int least = 0;
        long fewest = Long.MAX_VALUE;
        for (int i = 0; i < executors.size(); i++) {
            int index = Math.floorMod(tieBreak + i, executors.size());
            long count = uses.getOrDefault(executors.get(index).address(), floor);
            current.put(executors.get(index).address(), count);
            if (count < fewest) {
                fewest = count;
                least = index;
            }
        }
        current.put(executors.get(least).address(), fewest + 1);
        uses = current;
        return least;
    }
}
