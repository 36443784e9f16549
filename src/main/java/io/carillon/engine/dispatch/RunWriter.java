package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.SerialTask;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Commits the agenda's writes, one transaction at a time, and brings memory into line with what was committed. */
final class RunWriter {
    private static final int PER_TRANSACTION = 5000;

    private final EngineContext shared;
    private final RunTable table;
    private final Agenda agenda;
    private final Lifecycle lifecycle;
    private final SerialTask writing = new SerialTask("Writing the routes of runs", this::write);

    RunWriter(EngineContext shared, RunTable table, Agenda agenda, Lifecycle lifecycle) {
        this.shared = shared;
        this.table = table;
        this.agenda = agenda;
        this.lifecycle = lifecycle;
    }

    void wake() {
        if (!agenda.writes.isEmpty()) {
            writing.wake();
        }
    }

    void stop() {
        writing.stop();
    }

    private Future<?> write() {
        Writes writes = agenda.writes.take(PER_TRANSACTION);
        wake();
        if (writes.isEmpty()) {
            return Future.succeededFuture();
        }
        HeldSlices tenure = lifecycle.tenure();
        long startedAt = System.nanoTime();
        WriteBatch batch = new WriteBatch(shared, writes, tenure);
        return shared.database()
                .transaction(batch::run)
                .map(done -> {
                    reload(batch.touched().minus(done.fenced()));
                    apply(writes, done, lifecycle.tenure().and(tenure), startedAt);
                    return done;
                })
                .onFailure(failure -> reload(tenure));
    }

    private void reload(HeldSlices slices) {
        if (!slices.isEmpty()) {
            lifecycle.drop(slices);
            shared.bus().publish(Signals.RELOAD, slices);
        }
    }

    private void apply(Writes writes, WriteBatch.Done done, HeldSlices tenure, long startedAt) {
        Map<Long, List<LiveRun>> shards = done.shards().stream()
                .collect(Collectors.groupingBy(run -> run.fire().id()));
        writes.reroutes.forEach((tracked, change) -> {
            tracked.writes--;
            LiveRun row = done.rerouted().get(tracked.run.id());
            if (row != null && tracked.phase != Phase.GONE) {
                rerouted(tracked, row, change, shards.getOrDefault(tracked.fireId(), List.of()));
            }
        });
        Map<Long, List<LiveRun>> rows = done.rows().stream()
                .collect(Collectors.groupingBy(run -> run.fire().id()));
        done.reread().stream()
                .filter(fire -> tenure.covers(fire.jobId()))
                .forEach(fire -> lifecycle.reconcile(fire, rows.getOrDefault(fire.id(), List.of()), startedAt));
        // A reroute that found another route than it expected, on a row that is still there, starts over.
        writes.reroutes.keySet().stream()
                .filter(tracked -> !done.rerouted().containsKey(tracked.run.id()) && tracked.writes == 0)
                .filter(tracked -> tracked.phase == Phase.SENDING || tracked.phase == Phase.PLACING)
                .forEach(agenda::place);
    }

    private void rerouted(Tracked tracked, LiveRun row, Writes.Reroute change, List<LiveRun> shards) {
        tracked.run = row;
        tracked.routeSpent = false;
        if (!change.spreadOver().isEmpty()) {
            lifecycle.spread(tracked, shards, change.spreadOver());
        } else if (tracked.phase == Phase.SENDING && tracked.writes == 0) {
            if (change.beginsFlow()) {
                table.move(tracked, Phase.SENT);
                agenda.supervise(tracked);
            } else if (tracked.station != null) {
                tracked.station.committed(tracked);
            }
        }
    }
}
