package io.carillon.core.group;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A group's executors, and when they get no runs.
 *
 * @param routable those that take new runs: in the listed order if the group lists addresses, else sorted by address
 * @param known every instance that may hold a run, by instance id
 */
public record Roster(String group, List<Executor> routable, Map<String, Executor> known, Maintenance maintenance) {
    public static Roster empty(String group) {
        return of(group, List.of(), List.of(), Maintenance.NONE);
    }

    public static Roster of(String group, List<String> listed, List<Executor> executors, Maintenance maintenance) {
        Comparator<Executor> order = listed.isEmpty()
                ? Comparator.comparing(Executor::address)
                : Comparator.comparing(executor -> listed.indexOf(executor.address()));
        return new Roster(
                group,
                executors.stream()
                        .filter(executor -> executor.status() == Executor.Status.UP && !executor.outOfService())
                        .filter(executor -> listed.isEmpty() || listed.contains(executor.address()))
                        .sorted(order)
                        .toList(),
                executors.stream()
                        .collect(Collectors.toUnmodifiableMap(
                                executor -> executor.id().instance(), e -> e)),
                maintenance);
    }
}
