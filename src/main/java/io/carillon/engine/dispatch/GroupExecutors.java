package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.Roster;
import io.carillon.engine.port.Time;
import io.carillon.input.Phrase;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A group's executors, and the runs that none of them can take. */
final class GroupExecutors {
    /** In the order in which they began to wait. An entry counts only while its run is stalled. */
    final Set<TrackedRun> stalled = new LinkedHashSet<>();

    private final Agenda agenda;
    private final Time time;
    private final Map<String, ExecutorQueue> queues = new TreeMap<>();
    private Roster roster = new Roster("", List.of(), Map.of());
    private List<Executor> reachable = List.of();
    private List<Executor> withRoom = List.of();
    private boolean hasStock;
    private long changedAt;
    private long emptySince;

    GroupExecutors(Roster roster, Agenda agenda, Time time) {
        this.agenda = agenda;
        this.time = time;
        changedAt = time.nanos();
        emptySince = time.ticks();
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

    /** Whether the reachable executors have changed since that {@link Time#nanos}. */
    boolean changedSince(long nanoTime) {
        return changedAt - nanoTime >= 0;
    }

    /** By {@link Time#ticks}, and meaningful while none is reachable. */
    long emptySince() {
        return emptySince;
    }

    Collection<ExecutorQueue> queues() {
        return queues.values();
    }

    @Nullable
    ExecutorQueue queue(@Nullable ExecutorId id) {
        return id == null ? null : queues.get(id.instance());
    }

    ExecutorQueue queueOf(Executor executor) {
        return Objects.requireNonNull(queue(executor.id()));
    }

    /** Why no executor is reachable. */
    Phrase absence() {
        return roster.routable().stream()
                .findFirst()
                .map(example -> Phrase.of(
                        "dispatch.noneAnswers",
                        roster.group(),
                        example.address(),
                        Objects.requireNonNull(queueOf(example).trouble)))
                .orElseGet(() -> Phrase.of("dispatch.noExecutor", roster.group()));
    }

    void update(Roster current) {
        if (current.equals(roster)) {
            return;
        }
        roster = current;
        current.known()
                .forEach((instance, executor) ->
                        queues.computeIfAbsent(instance, id -> new ExecutorQueue(this, executor, agenda)).executor =
                                executor);
        hasStock = current.routable().stream().anyMatch(Executor::stock);
        refresh();
        queues.keySet().retainAll(current.known().keySet());
    }

    /** Call it after an executor's {@code trouble} or {@code full} changed. */
    void refresh() {
        List<Executor> well = roster.routable().stream()
                .filter(executor -> queueOf(executor).trouble == null)
                .toList();
        if (!well.equals(reachable)) {
            emptySince = time.ticks();
            reachable = well;
            changedAt = time.nanos();
            Set<Executor> taking = new HashSet<>(well);
            for (ExecutorQueue queue : queues.values()) {
                queue.takesRuns = taking.contains(queue.executor);
                if (!queue.takesRuns) {
                    queue.evacuate();
                }
            }
            retryStalled();
        }
        List<Executor> roomy =
                reachable.stream().filter(executor -> !queueOf(executor).full).toList();
        withRoom = roomy.size() == reachable.size() ? reachable : roomy;
    }

    void retryStalled() {
        if (!reachable.isEmpty()) {
            stalled.stream().filter(tracked -> tracked.phase() == Phase.STALLED).forEach(agenda::place);
            stalled.clear();
        }
    }
}
