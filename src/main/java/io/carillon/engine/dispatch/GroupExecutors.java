package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.Roster;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A group's stations, and the runs that none of them can take. */
final class GroupExecutors {
    /** In the order in which they began to wait. Entries count only while their {@code place} is this fleet. */
    final Set<Tracked> stalled = new LinkedHashSet<>();

    private final Agenda agenda;
    private final InstantSource clock;
    private final Map<String, ExecutorQueue> stations = new HashMap<>();
    private Roster roster = new Roster("", List.of(), Map.of());
    private List<Executor> reachable = List.of();
    private List<Executor> withRoom = List.of();
    private boolean hasStock;
    private long changedAt = System.nanoTime();
    private long emptySince;

    GroupExecutors(Roster roster, Agenda agenda, InstantSource clock) {
        this.agenda = agenda;
        this.clock = clock;
        emptySince = clock.millis();
        update(roster);
    }

    /** Those that take runs, in routing order. The same list until they change. */
    List<Executor> reachable() {
        return reachable;
    }

    /** Those to choose from: the ones with room, or all if none has any. */
    List<Executor> candidates() {
        return withRoom.isEmpty() ? reachable : withRoom;
    }

    boolean hasRoom() {
        return !withRoom.isEmpty();
    }

    boolean hasStock() {
        return hasStock;
    }

    /** Whether the reachable executors have changed since that {@link System#nanoTime}. */
    boolean changedSince(long nanoTime) {
        return changedAt - nanoTime >= 0;
    }

    /** Meaningful while none is reachable. */
    long emptySince() {
        return emptySince;
    }

    Collection<ExecutorQueue> stations() {
        return stations.values();
    }

    @Nullable
    ExecutorQueue station(@Nullable ExecutorId id) {
        return id == null ? null : stations.get(id.instance());
    }

    ExecutorQueue stationOf(Executor executor) {
        return Objects.requireNonNull(station(executor.id()));
    }

    /** Why no executor is reachable. */
    String absence() {
        return roster.routable().stream()
                .map(executor -> executor.address() + " is unreachable (" + stationOf(executor).trouble + ")")
                .findFirst()
                .map(example -> "No executor of the group " + roster.group() + " answers: " + example)
                .orElse("The group " + roster.group() + " has no live executor");
    }

    void update(Roster current) {
        if (current.equals(roster)) {
            return;
        }
        roster = current;
        current.known()
                .forEach((instance, executor) ->
                        stations.computeIfAbsent(instance, id -> new ExecutorQueue(this, executor, agenda)).executor =
                                executor);
        hasStock = current.routable().stream().anyMatch(Executor::stock);
        refresh();
        stations.keySet().retainAll(current.known().keySet());
    }

    /** Call it after a station's {@code trouble} or {@code full} changed. */
    void refresh() {
        List<Executor> well = roster.routable().stream()
                .filter(executor -> stationOf(executor).trouble == null)
                .toList();
        if (!well.equals(reachable)) {
            emptySince = clock.millis();
            reachable = well;
            changedAt = System.nanoTime();
            Set<Executor> taking = new HashSet<>(well);
            for (ExecutorQueue station : stations.values()) {
                station.takesRuns = taking.contains(station.executor);
                if (!station.takesRuns) {
                    station.evacuate();
                }
            }
            retryStalled();
        }
        List<Executor> roomy =
                reachable.stream().filter(executor -> !stationOf(executor).full).toList();
        withRoom = roomy.size() == reachable.size() ? reachable : roomy;
    }

    void retryStalled() {
        if (!reachable.isEmpty()) {
            stalled.stream().filter(tracked -> tracked.place == this).forEach(agenda::place);
            stalled.clear();
        }
    }
}
