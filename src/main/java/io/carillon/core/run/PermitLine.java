package io.carillon.core.run;

import io.carillon.protocol.PriorityLine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Decides which waiting runs get their permits, in the order that {@link PriorityLine} states. A run gets all of its
 * permits or none, so none waits while it holds one. The first that cannot have them all keeps one of each from those
 * behind it, which would otherwise take turns with its resources for ever.
 */
public final class PermitLine {
    /** A run in line, which {@code passed} later runs have gone before while it was overdue. */
    public record Waiter(Permit permit, long jobId, List<String> resources, int priority, Instant dueAt, int passed) {
        boolean isStarved() {
            return passed >= PriorityLine.MOST_PASSES;
        }
    }

    /** Who gets permits now, and the waiters that this passes over, with their new counts. */
    public record Turn(List<Waiter> granted, List<Waiter> passedOver) {}

    private static final Comparator<Waiter> LONGEST_FIRST = Comparator.comparing(Waiter::dueAt)
            .thenComparingLong(waiter -> waiter.permit().runId());

    public static final Comparator<Waiter> ORDER = Comparator.<Waiter>comparingInt(
                    waiter -> waiter.isStarved() ? Integer.MIN_VALUE : -waiter.priority())
            .thenComparing(LONGEST_FIRST);

    private PermitLine() {}

    /**
     * Of the runs that need the same resources with the same priority, the first few are enough: one more than is free.
     *
     * @param free by resource. One that is not there has been deleted, and limits nothing
     */
    public static Turn next(List<Waiter> waiters, Map<String, Integer> free, Instant now) {
        Map<String, Integer> left = new HashMap<>(free);
        List<Waiter> granted = new ArrayList<>();
        Map<List<String>, Waiter> longestBlocked = new LinkedHashMap<>();
        for (Waiter waiter : waiters.stream().sorted(ORDER).toList()) {
            List<String> needs = waiter.resources();
            if (longestBlocked.containsKey(needs)) {
                longestBlocked.merge(
                        needs, waiter, (one, other) -> LONGEST_FIRST.compare(one, other) < 0 ? one : other);
                continue;
            }
            if (needs.stream().allMatch(name -> left.getOrDefault(name, 1) > 0)) {
                granted.add(waiter);
            } else {
                longestBlocked.put(needs, waiter);
            }
            needs.forEach(name -> left.computeIfPresent(name, (same, count) -> count - 1));
        }
        Instant overdue = now.minusMillis(PriorityLine.PATIENCE_MS);
        return new Turn(
                granted,
                longestBlocked.values().stream()
                        .filter(waiter -> !waiter.isStarved() && !waiter.dueAt().isAfter(overdue))
                        .flatMap(waiter -> passOver(waiter, granted))
                        .toList());
    }

    private static Stream<Waiter> passOver(Waiter waiter, List<Waiter> granted) {
        int passes = (int) granted.stream()
                .filter(other -> LONGEST_FIRST.compare(waiter, other) < 0)
                .filter(other -> !Collections.disjoint(other.resources(), waiter.resources()))
                .count();
        return passes == 0
                ? Stream.empty()
                : Stream.of(new Waiter(
                        waiter.permit(),
                        waiter.jobId(),
                        waiter.resources(),
                        waiter.priority(),
                        waiter.dueAt(),
                        waiter.passed() + passes));
    }
}
