package io.carillon.simulation;

import io.carillon.core.group.Executor;
import io.carillon.core.group.Maintenance;
import io.carillon.core.group.Roster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The executors that the database lists. */
final class SimulatedRegistry {
    private final Map<String, Executor> byInstance = new TreeMap<>();
    private final Map<Integer, Maintenance> windows = new TreeMap<>();
    private Map<Integer, Roster> rosters = Map.of();

    /** A new instance replaces any other on its address. */
    void register(Executor executor) {
        byInstance
                .values()
                .removeIf(
                        other -> other.address().equals(executor.address()) && other.status() != Executor.Status.LEFT);
        byInstance.put(executor.id().instance(), executor);
        publish();
    }

    void drop(Executor executor) {
        byInstance.remove(executor.id().instance());
        publish();
    }

    void plan(int groupId, Maintenance maintenance) {
        windows.put(groupId, maintenance);
        publish();
    }

    Maintenance maintenance(int groupId) {
        return windows.getOrDefault(groupId, Maintenance.NONE);
    }

    boolean lists(Executor executor) {
        return byInstance.containsKey(executor.id().instance());
    }

    Map<Integer, Roster> rosters() {
        return rosters;
    }

    private void publish() {
        Map<Integer, Roster> current = new HashMap<>();
        windows.forEach((group, planned) -> current.put(group, Roster.of("g" + group, List.of(), List.of(), planned)));
        byInstance.values().stream()
                .collect(Collectors.groupingBy(Executor::groupId))
                .forEach((group, executors) ->
                        current.put(group, Roster.of("g" + group, List.of(), executors, maintenance(group))));
        rosters = current;
    }
}
