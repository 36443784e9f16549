package io.carillon.engine.dispatch;

import io.carillon.core.fire.Fire;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.job.Misfire;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.input.Phrase;
import io.carillon.protocol.HandBack;
import io.carillon.protocol.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps a group's runs back while it is in a maintenance window, and lets them go in order when that ends. */
final class Windows {
    private static final long SWEEP_MS = 1000;
    private static final Comparator<Fire> IN_ORDER =
            Comparator.comparing(Fire::scheduledAt).thenComparingLong(Fire::id);

    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final ExecutorsByGroup groups;
    private final Transport transport;
    private final Time time;

    /** The groups that have postponed runs, and the end of the window that their rows name. */
    private final Map<Closure, Optional<Instant>> keeping = new LinkedHashMap<>();

    Windows(RunTable table, Agenda agenda, Lanes lanes, ExecutorsByGroup groups, Transport transport, Time time) {
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.groups = groups;
        this.transport = transport;
        this.time = time;
    }

    /** For a run that has come due. It is kept out of its lane, so that the overlap policy judges it only afterwards. */
    boolean letsArrive(TrackedRun tracked) {
        Closure closure = groups.of(tracked).closure;
        if (closure.isMissed(tracked.run)) {
            postpone(closure, tracked);
            NavigableMap<Fire, List<TrackedRun>> fires =
                    closure.missed.computeIfAbsent(tracked.run.jobId(), id -> new TreeMap<>(IN_ORDER));
            fires.computeIfAbsent(tracked.run.fire(), fire -> new ArrayList<>()).add(tracked);
            applyMisfire(fires, tracked.job().spec().misfire());
            return false;
        }
        // Those that have waited go first, though nothing has noticed the end of the window yet.
        if (closure.isClosed() || !closure.postponed.isEmpty()) {
            postpone(closure, tracked);
            return false;
        }
        return true;
    }

    /** For a run that has its turn, which it keeps. */
    boolean letsPlace(TrackedRun tracked) {
        Closure closure = groups.of(tracked).closure;
        boolean closed = closure.isClosed();
        if (closed) {
            postpone(closure, tracked);
        }
        return !closed;
    }

    /** Lets the runs of the groups go whose windows have ended. */
    void reopen() {
        for (Closure closure : keeping.isEmpty() ? List.<Closure>of() : List.copyOf(keeping.keySet())) {
            Optional<Instant> until = Optional.ofNullable(closure.until());
            if (until.isEmpty()) {
                keeping.remove(closure);
                release(closure);
            } else if (!until.equals(keeping.put(closure, until))) {
                closure.postponed.forEach(agenda::waits);
            }
        }
    }

    /** To be called once a second. */
    void sweep() {
        for (GroupExecutors group : groups.all()) {
            close(group);
            if (group.closure.millisToChange() <= SWEEP_MS) {
                time.after(Math.max(1, group.closure.millisToChange()), () -> {
                    close(group);
                    reopen();
                });
            }
        }
    }

    /** If the group is in a window, fetches back what waits for an executor or inside one. */
    void close(GroupExecutors group) {
        if (!group.closure.isClosed()) {
            return;
        }
        group.closure.postponed.removeIf(tracked -> tracked.phase() != Phase.POSTPONED);
        group.stalled.stream()
                .filter(tracked -> tracked.phase() == Phase.STALLED)
                .forEach(agenda::place);
        for (ExecutorQueue queue : group.queues()) {
            queue.evacuate();
            Executor executor = queue.executor;
            String instance = executor.id().instance();
            if (!executor.stock() && executor.status() == Executor.Status.UP && group.closure.emptied.add(instance)) {
                // Runs that are on their way may arrive after this call, which is then made again.
                boolean early = queue.leaving() > 0;
                transport
                        .call(executor, Wire.HAND_BACK, new HandBack(instance).toJson(), ExecutorClient.SHORT)
                        .onComplete(reply -> {
                            if (early || reply.failed()) {
                                group.closure.emptied.remove(instance);
                            }
                        });
            }
        }
    }

    private void postpone(Closure closure, TrackedRun tracked) {
        table.move(tracked, Stage.Plain.POSTPONED);
        closure.postponed.add(tracked);
        keeping.putIfAbsent(closure, Optional.ofNullable(closure.until()));
        agenda.waits(tracked);
    }

    private void release(Closure closure) {
        for (NavigableMap<Fire, List<TrackedRun>> fires : closure.missed.values()) {
            if (!fires.isEmpty()) {
                applyMisfire(
                        fires, fires.lastEntry().getValue().get(0).job().spec().misfire());
            }
        }
        List<TrackedRun> runs = closure.postponed.stream()
                .filter(tracked -> tracked.phase() == Phase.POSTPONED)
                .sorted(Lane.DUE_ORDER)
                .toList();
        closure.missed.clear();
        closure.postponed.clear();
        runs.forEach(lanes::arrive);
    }

    /** Puts the oldest fires on record as skipped, as soon as it is certain that the policy will not run them. */
    private void applyMisfire(NavigableMap<Fire, List<TrackedRun>> fires, Misfire policy) {
        while (fires.size() > policy.kept()
                || (!fires.isEmpty() && policy.isTooLate(fires.firstKey().scheduledAt(), time.instant()))) {
            for (TrackedRun tracked : fires.pollFirstEntry().getValue()) {
                if (tracked.phase() == Phase.POSTPONED) {
                    agenda.end(tracked, RunState.SKIPPED, Phrase.of("maintenance.missed", policy.rule()));
                }
            }
        }
    }
}
