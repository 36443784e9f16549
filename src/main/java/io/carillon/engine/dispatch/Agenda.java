package io.carillon.engine.dispatch;

import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.port.Time;
import io.carillon.engine.signal.Alarm;
import io.carillon.input.Phrase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Work that one part of dispatch has found for another. It is done in batches, once the present event is handled. */
final class Agenda {
    final Deque<TrackedRun> toPlace = new ArrayDeque<>();

    /** With the time, by {@link Time#ticks}, at which each began to wait. */
    final Map<TrackedRun, Long> newlyWaiting = new LinkedHashMap<>();

    final Set<TrackedRun> toSupervise = new LinkedHashSet<>();
    final Set<ExecutorQueue> toPump = new LinkedHashSet<>();
    final List<Alarm> alarms = new ArrayList<>();
    final PendingWrites writes = new PendingWrites();

    private final RunTable table;
    private final Runnable wake;

    /** {@code wake} has the agenda worked off soon, and may be called many times over. */
    Agenda(RunTable table, Runnable wake) {
        this.table = table;
        this.wake = wake;
    }

    void arm(Alarm alarm) {
        alarms.add(alarm);
        wake.run();
    }

    /** For a run whose turn has come, and that is certainly not with any executor. */
    void place(TrackedRun tracked) {
        table.move(tracked, Stage.Plain.PLACING);

        toPlace.add(tracked);
        wake.run();
    }

    /** Its row will say why it waits, if it does so for long. */
    void waits(TrackedRun tracked) {
        if (tracked.claim != null && tracked.phase().isWaiting() && !keepsClaim(tracked)) {
            giveBack(tracked);
        }
        if (newlyWaiting.putIfAbsent(tracked, table.now()) == null) {
            wake.run();
        }
    }

    /** Frees the permits of a run that cannot use them now, and takes it out of line. */
    void giveBack(TrackedRun tracked) {
        RunState state = tracked.run.state() == RunState.SCHEDULED ? RunState.SCHEDULED : RunState.WAITING;
        reroute(tracked, new PendingWrites.Reroute(null, state, null, List.of()));
    }

    void pump(ExecutorQueue queue) {
        toPump.add(queue);
        wake.run();
    }

    void supervise(TrackedRun tracked) {
        toSupervise.add(tracked);
        wake.run();
    }

    void reroute(TrackedRun tracked, PendingWrites.Reroute change) {
        if (!keepsClaim(tracked)) {
            tracked.claim = null;
            tracked.set(Mark.PERMITTED, false);
        }
        if (writes.reroutes.put(tracked, change) == null) {
            tracked.pendingRoutes++;
        }
        tracked.shownReason = change.reason();
        wake.run();
    }

    void end(TrackedRun tracked, RunState state, Phrase reason) {
        end(tracked, Outcome.of(tracked.run, state, reason));
    }

    void end(TrackedRun tracked, Outcome outcome) {
        table.move(tracked, Stage.Plain.ENDING);
        writes.end(tracked, outcome.state() == RunState.LOST ? withPermitsFreed(tracked, outcome) : outcome);
        wake.run();
    }

    /** The request goes through the row, like an operator's, so that it outlives this node. */
    void replace(TrackedRun tracked) {
        if (!tracked.is(Mark.REPLACED)) {
            tracked.set(Mark.REPLACED, true);
            writes.replaced.add(tracked);
            wake.run();
        }
    }

    void beginFlow(TrackedRun tracked) {
        table.move(tracked, Stage.Plain.BEGINNING_FLOW);
        reroute(tracked, PendingWrites.Reroute.BEGIN_FLOW);
    }

    void stopFlow(TrackedRun tracked) {
        writes.flowsToStop.add(tracked);
        wake.run();
    }

    /** Has the rows of the run's fire read again. */
    void reread(TrackedRun tracked) {
        writes.rereads.add(tracked);
        wake.run();
    }

    /** A run that holds permits waits for nothing but room on its executor, so no wait can go round in a circle. */
    private static boolean keepsClaim(TrackedRun tracked) {
        Phase phase = tracked.phase();
        return phase == Phase.CLAIMING
                || (tracked.is(Mark.PERMITTED) && (phase == Phase.OFFERED || phase == Phase.ROUTING));
    }

    private static Outcome withPermitsFreed(TrackedRun tracked, Outcome lost) {
        List<String> resources = Objects.requireNonNullElse(
                        tracked.claim, tracked.job().spec().sharing())
                .resources();
        return resources.isEmpty()
                ? lost
                : Outcome.of(
                        tracked.run,
                        RunState.LOST,
                        Phrase.of("resource.lostHolder", lost.phrase(), Phrase.listing(resources)));
    }
}
