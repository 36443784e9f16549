package io.carillon.engine.dispatch;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.routing.Router;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.vertx.core.Vertx;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Puts the parts of dispatch together, and works off their agenda. */
final class Dispatcher {
    private static final long WAITS_EVERY_MS = 200;

    private final Vertx vertx;
    private final EngineContext shared;
    private final Consumer<Runnable> later;
    private final RunTable table;
    private final Agenda agenda;
    private final ExecutorsByGroup fleets;
    private final Lanes lanes;
    private final Probes probes;
    private final Placement placement;
    private final SlowJobs slowJobs = new SlowJobs();
    private final Sender sender;
    private final Lifecycle lifecycle;
    private final Supervisor supervisor;
    private final Waits waits;
    private final RunWriter writer;
    private boolean settleScheduled;
    private boolean sweepScheduled;
    private int yielding;

    /** {@code later} runs a task on this event loop after the present one. */
    Dispatcher(Vertx vertx, EngineContext shared, ExecutorClient client, Consumer<Runnable> later) {
        this.vertx = vertx;
        this.shared = shared;
        this.later = later;
        InstantSource clock = shared.clock();
        table = new RunTable(clock);
        agenda = new Agenda(table, this::settleSoon);
        fleets = new ExecutorsByGroup(agenda, clock);
        lanes = new Lanes(table, agenda, clock);
        probes = new Probes(client);
        placement = new Placement(agenda, fleets, lanes, new Router(new SplittableRandom()), probes);
        sender = new Sender(vertx, shared, table, agenda, lanes, slowJobs);
        lifecycle = new Lifecycle(table, agenda, lanes, fleets, clock);
        supervisor = new Supervisor(
                table,
                agenda,
                fleets,
                client,
                new StockWatch(agenda, client, probes, clock),
                clock,
                lifecycle::notStarted);
        waits = new Waits(agenda, fleets);
        writer = new RunWriter(shared, table, agenda, lifecycle);
    }

    Lifecycle lifecycle() {
        return lifecycle;
    }

    Room room() {
        return table.room();
    }

    LoadedRuns routeAhead(LoadedRuns planned) {
        long routedAt = System.nanoTime();
        List<LiveRun> routed = planned.runs().stream()
                .map(run -> placement.routeAhead(run, planned.jobOf(run)))
                .toList();
        return new LoadedRuns(planned.tenure(), routed, planned.jobs(), routedAt);
    }

    void renewed(Lease lease) {
        boolean wasSending = maySend();
        lifecycle.renewed(lease);
        if (!wasSending) {
            fleets.stations().forEach(agenda::pump);
        }
    }

    void membership(Membership membership) {
        fleets.update(membership);
    }

    void release(List<Alarm> due) {
        due.forEach(alarm -> lifecycle.release(alarm.runId()));
        settle();
    }

    void changed(List<Long> runIds) {
        runIds.stream().map(table::get).filter(Objects::nonNull).forEach(agenda::reread);
    }

    /** Starts no further send until {@link #endYield}. */
    void beginYield() {
        yielding++;
    }

    /** Whether a run is marked as sent to a stock executor that may not have it yet. The next owner could not send it. */
    boolean hasMarksOutstanding() {
        return fleets.stations().anyMatch(station -> station.executor.stock() && station.sending() > 0);
    }

    void endYield(HeldSlices slices) {
        lifecycle.drop(slices);
        yielding--;
        fleets.stations().forEach(agenda::pump);
    }

    void sweepExecutors() {
        if (lifecycle.lease().isValid()) {
            supervisor.sweep();
            probes.recheck(fleets.stations());
            fleets.all().forEach(GroupExecutors::retryStalled);
        }
        shared.bus()
                .publish(
                        EngineAddresses.BACKLOG,
                        table.backlog(slowJobs.sweep(shared.clock().millis())));
    }

    void stop() {
        writer.stop();
    }

    private boolean maySend() {
        return lifecycle.lease().isValid() && !lifecycle.lease().held();
    }

    private void settleSoon() {
        if (!settleScheduled) {
            settleScheduled = true;
            later.accept(() -> {
                settleScheduled = false;
                settle();
            });
        }
    }

    private void settle() {
        if (!agenda.alarms.isEmpty()) {
            shared.bus().publish(Signals.ARM, drain(agenda.alarms));
        }
        supervisor.attend(drain(agenda.toSupervise));
        while (!agenda.toPlace.isEmpty()) {
            Tracked tracked = agenda.toPlace.remove();
            if (tracked.place == agenda.toPlace) {
                placement.place(tracked);
            }
        }
        for (ExecutorQueue station : drain(agenda.toPump)) {
            if (lifecycle.lease().isValid()) {
                sender.pump(station, lifecycle.lease(), maySend() && yielding == 0);
            }
        }
        writer.wake();
        watchWaits();
    }

    /** The timer runs only while some run waits, since every wake-up costs an idle node. */
    private void watchWaits() {
        if (sweepScheduled || (table.waiting() == 0 && !waits.isWatching())) {
            return;
        }
        sweepScheduled = true;
        vertx.setTimer(WAITS_EVERY_MS, id -> {
            sweepScheduled = false;
            watchWaits();
            if (maySend()) {
                lanes.judgeContested();
                waits.sweep(shared.clock().millis());
            }
        });
    }

    private static <T> List<T> drain(Collection<T> items) {
        List<T> drained = List.copyOf(items);
        items.clear();
        return drained;
    }
}
