package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.Roster;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.port.Time;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A group's executors, and the runs that none of them can take. */
final class GroupExecutors {
    /** Bounds the memory that the handlers and labels of jobs long gone take. */
    private static final int MOST_CHOICES = 100_000;

    /** In the order in which they began to wait. An entry counts only while its run is stalled. */
    final Set<TrackedRun> stalled = new LinkedHashSet<>();

    final Closure closure;

    private final Agenda agenda;
    private final Time time;
    private final Map<String, ExecutorQueue> queues = new TreeMap<>();
    private final Map<Choices.Needs, Choices> choices = new HashMap<>();
    private final Muster muster;
    private Roster roster = Roster.empty("");
    private List<Executor> reachable = List.of();

    private boolean hasStock;
    private long changedAt;

    GroupExecutors(Roster roster, Agenda agenda, Time time) {
        this.agenda = agenda;
        this.time = time;
        changedAt = time.nanos();
        closure = new Closure(time);
        muster = new Muster(time.ticks());
        update(roster);
    }

    Choices choicesFor(JobSpec spec, LiveRun run) {
        Choices.Needs needs = Choices.Needs.of(spec, run);
        Choices found = choices.get(needs);
        if (found == null) {
            if (choices.size() >= MOST_CHOICES) {
                choices.clear();
            }
            found = new Choices(needs, closure.openTicks());
            found.refresh(reachable, this::hasRoom, closure.openTicks());
            choices.put(needs, found);
        }
        return found;
    }

    /** Whether the job has to wait for more of the group to register. */
    boolean isMustering(JobSpec spec) {
        return !reachable.isEmpty() && muster.delays(spec.routing().route(), time.ticks());
    }

    boolean hasRoom() {
        return reachable.stream().anyMatch(this::hasRoom);
    }

    boolean hasStock() {
        return hasStock;
    }

    /** Whether the reachable executors have changed since that {@link Time#nanos}. */
    boolean changedSince(long nanoTime) {
        return changedAt - nanoTime >= 0;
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

    /** What a postponed run waits for; null once the window has ended. */
    @Nullable
    Phrase window() {
        Instant until = closure.until();
        return until == null ? null : Phrase.of("maintenance.awaited", roster.group(), until);
    }

    /** What a stalled run lacks. */
    Phrase lack(TrackedRun tracked) {
        JobSpec spec = tracked.job().spec();
        String pinned = tracked.run.fire().detail().executor();
        if (isMustering(spec)) {
            return Phrase.of("dispatch.mustering", roster.group());
        }
        if (pinned != null) {
            return reachable.stream().anyMatch(executor -> executor.address().equals(pinned))
                    ? Phrase.of("dispatch.pinnedUnfit", pinned)
                    : Phrase.of("dispatch.pinnedAway", pinned);
        }
        if (reachable.isEmpty()) {
            return absence();
        }
        Choices able = choicesFor(spec, tracked.run);
        return able.all().isEmpty() ? able.lack(roster.group(), reachable) : Phrase.of("dispatch.allBusy");
    }

    private Phrase absence() {
        return roster.routable().stream()
                .findFirst()
                .map(example -> Phrase.of(
                        "dispatch.noneAnswers",
                        roster.group(),
                        example.address(),
                        Objects.requireNonNull(queueOf(example).trouble)))
                .orElseGet(() -> roster.known().values().stream()
                                .anyMatch(
                                        executor -> executor.outOfService() && executor.status() == Executor.Status.UP)
                        ? Phrase.of("dispatch.outOfService", roster.group())
                        : Phrase.of("dispatch.noExecutor", roster.group()));
    }

    void update(Roster current) {
        if (current.equals(roster)) {
            return;
        }
        roster = current;
        closure.follow(current.maintenance());
        current.known()
                .forEach((instance, executor) ->
                        queues.computeIfAbsent(instance, id -> new ExecutorQueue(this, executor, agenda, time))
                                .executor = executor);
        hasStock = current.routable().stream().anyMatch(Executor::stock);
        refresh();
        queues.keySet().retainAll(current.known().keySet());
    }

    /** Call it after an executor's {@code trouble} or {@code full} changed. */
    void refresh() {
        List<Executor> well = roster.routable().stream()
                .filter(executor -> queueOf(executor).trouble == null)
                .toList();
        long now = time.ticks();
        boolean changed = !well.equals(reachable);
        if (changed) {
            long longestWait = stalled.stream()
                    .findFirst()
                    .map(first -> now - first.since())
                    .orElse(0L);
            muster.changed(reachable.size(), well, longestWait, now);
            reachable = well;
            changedAt = time.nanos();
            Set<Executor> taking = new HashSet<>(well);
            for (ExecutorQueue queue : queues.values()) {
                queue.takesRuns = taking.contains(queue.executor);
                if (!queue.takesRuns) {
                    queue.evacuate();
                }
            }
        }
        choices.values().forEach(each -> each.refresh(reachable, this::hasRoom, closure.openTicks()));
        if (changed) {
            // What they lack may be something else now.
            stalled.forEach(agenda::waits);
            retryStalled();
        }
    }

    void retryStalled() {
        for (Iterator<TrackedRun> each = stalled.iterator(); !reachable.isEmpty() && each.hasNext(); ) {
            TrackedRun tracked = each.next();
            JobSpec spec = tracked.job().spec();
            if (tracked.phase() != Phase.STALLED) {
                each.remove();
            } else if (!isMustering(spec)
                    && !choicesFor(spec, tracked.run).all().isEmpty()) {
                each.remove();
                agenda.place(tracked);
            }
        }
    }

    private boolean hasRoom(Executor executor) {
        return !queueOf(executor).full;
    }
}
