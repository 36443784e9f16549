package io.carillon.core.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a way round in a directed graph. Without recursion, since a chain can be as long as a request. */
public final class Cycles {
    private Cycles() {}

    /** The nodes of one cycle, the first repeated at the end; empty if there is none. */
    public static <T> List<T> find(Map<T, List<T>> edges) {
        Set<T> cleared = new HashSet<>();
        Set<T> onPath = new HashSet<>();
        List<T> path = new ArrayList<>();
        Deque<Iterator<T>> untried = new ArrayDeque<>(List.of(edges.keySet().iterator()));
        while (!path.isEmpty() || untried.element().hasNext()) {
            if (!untried.element().hasNext()) {
                untried.pop();
                T done = path.remove(path.size() - 1);
                onPath.remove(done);
                cleared.add(done);
                continue;
            }
            T next = untried.element().next();
            if (!cleared.contains(next)) {
                path.add(next);
                if (!onPath.add(next)) {
                    return List.copyOf(path.subList(path.indexOf(next), path.size()));
                }
                untried.push(edges.getOrDefault(next, List.of()).iterator());
            }
        }
        return List.of();
    }
}
