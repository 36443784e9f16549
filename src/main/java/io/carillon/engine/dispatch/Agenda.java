package io.carillon.engine.dispatch;

import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.signal.Alarm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Work that one part of dispatch has found for another. It is done in batches, once the present event is handled. */
final class Agenda {
    final Deque<Tracked> toPlace = new ArrayDeque<>();
    final Deque<Tracked> newlyWaiting = new ArrayDeque<>();
    final Set<Tracked> toSupervise = new LinkedHashSet<>();
    final Set<ExecutorQueue> toPump = new LinkedHashSet<>();
    final List<Alarm> alarms = new ArrayList<>();
    final Writes writes = new Writes();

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
    void place(Tracked tracked) {
        table.move(tracked, Phase.PLACING);
        tracked.place = toPlace;
        toPlace.add(tracked);
        wake.run();
    }

    /** Its row will say why it waits, if it does so for long. */
    void waits(Tracked tracked) {
        if (tracked.watchedSince == 0) {
            tracked.watchedSince = table.now();
            newlyWaiting.add(tracked);
            wake.run();
        }
    }

    void pump(ExecutorQueue station) {
        toPump.add(station);
        wake.run();
    }

    void supervise(Tracked tracked) {
        toSupervise.add(tracked);
        wake.run();
    }

    void reroute(Tracked tracked, Writes.Reroute change) {
        if (writes.reroutes.put(tracked, change) == null) {
            tracked.writes++;
        }
        tracked.shownReason = change.reason();
        wake.run();
    }

    void end(Tracked tracked, RunState state, String reason) {
        table.move(tracked, Phase.ENDING);
        writes.ends.put(tracked, Outcome.of(tracked.run, state, reason));
        wake.run();
    }

    /** The request goes through the row, like an operator's, so that it outlives this node. */
    void replace(Tracked tracked) {
        if (!tracked.stopAsked) {
            tracked.stopAsked = true;
            writes.replaced.add(tracked);
            wake.run();
        }
    }

    void beginFlow(Tracked tracked) {
        table.move(tracked, Phase.SENDING);
        reroute(tracked, Writes.Reroute.BEGIN_FLOW);
    }

    void stopFlow(Tracked tracked) {
        writes.flowsToStop.add(tracked);
        wake.run();
    }

    /** Has the rows of the run's fire read again. */
    void reread(Tracked tracked) {
        writes.rereads.add(tracked);
        wake.run();
    }
}
