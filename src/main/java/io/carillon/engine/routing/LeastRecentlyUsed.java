package io.carillon.engine.routing;

import io.carillon.core.group.Executor;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The executor that has gone longest without running this job. A newcomer joins as the most recently used. */
final class LeastRecentlyUsed implements Strategy {
    private final int tieBreak;
    private final Set<String> oldestFirst = new LinkedHashSet<>();

    LeastRecentlyUsed(int tieBreak) {
        this.tieBreak = tieBreak;
    }

    @Override
    public int pick(List<Executor> executors) {
        List<String> addresses = executors.stream().map(Executor::address).toList();
        oldestFirst.retainAll(new HashSet<>(addresses));
        for (int i = 0; i < addresses.size(); i++) {
            oldestFirst.add(addresses.get(Math.floorMod(tieBreak + i, addresses.size())));
        }
        String oldest = oldestFirst.iterator().next();
        oldestFirst.remove(oldest);
        oldestFirst.add(oldest);
        return addresses.indexOf(oldest);
    }
}
