package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.port.RunStorage;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.WriteBatch;
import io.carillon.engine.port.Written;
import io.carillon.engine.signal.Room;
import io.carillon.platform.bus.SerialTask;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Commits the agenda's writes, one transaction at a time, and brings memory into line with what was committed. */
final class RunWriter {
    private static final int PER_TRANSACTION = 5000;

    private final RunStorage storage;
    private final Time time;
    private final RunTable table;
    private final Agenda agenda;
    private final Lifecycle lifecycle;
    private final Admission admission;
    private final Permits permits;
    private final SerialTask lookingForPermits = new SerialTask("Looking for permits", this::readPermits);
    private boolean moreWanted;
    private final SerialTask writing =
            new SerialTask("Writing the routes of runs", () -> write().compose(written -> adoptMore()));

    RunWriter(
            RunStorage storage,
            Time time,
            RunTable table,
            Agenda agenda,
            Lifecycle lifecycle,
            Admission admission,
            Permits permits) {
        this.permits = permits;
        this.admission = admission;
        this.time = time;
        this.storage = storage;
        this.table = table;
        this.agenda = agenda;
        this.lifecycle = lifecycle;
    }

    void wake() {
        if (!agenda.writes.isEmpty()) {
            writing.wake();
        }
    }

    /** Reads on in partly read jobs. It takes turns with the writes, so that it cannot bring back a run that they end. */
    void readOn() {
        if (!lifecycle.partlyRead().isEmpty()) {
            moreWanted = true;
            writing.wake();
        }
    }

    /** Makes up for a lost notice of a permit, or for one that was freed without being handed on. */
    void lookForPermits() {
        if (table.claiming() > 0) {
            lookingForPermits.wake();
            permits.poll();
        }
    }

    void stop() {
        writing.stop();
        lookingForPermits.stop();
    }

    private Future<?> readPermits() {
        HeldSlices asked = lifecycle.slices();
        // After a failover the same routes may stand for other requests.
        return storage.permits()
                .onSuccess(held -> permits.granted(asked.equals(lifecycle.slices()) ? held : List.of()));
    }

    private Future<?> write() {
        PendingWrites writes = agenda.writes.take(PER_TRANSACTION);
        wake();
        if (writes.isEmpty()) {
            return Future.succeededFuture();
        }
        HeldSlices slices = lifecycle.slices();
        long startedAt = time.nanos();
        WriteBatch batch = writes.toBatch(slices);
        return storage.write(batch)
                .map(done -> {
                    reload(batch.slices().minus(done.kept()));
                    apply(writes, done, lifecycle.slices().and(slices), startedAt);
                    return done;
                })
                .onFailure(failure -> reload(slices));
    }

    private Future<?> adoptMore() {
        if (!moreWanted) {
            return Future.succeededFuture();
        }
        moreWanted = false;
        Room room = admission.room(List.of());
        Set<Long> crowded = admission.crowded();
        List<Long> jobIds = lifecycle.partlyRead().stream()
                .filter(jobId -> !crowded.contains(jobId))
                .toList();
        if (jobIds.isEmpty() || room.runs() <= 0) {
            return Future.succeededFuture();
        }
        List<Long> known = jobIds.stream()
                .map(table::ofJob)
                .filter(Objects::nonNull)
                .flatMap(each -> each.runs.stream())
                .map(tracked -> tracked.run.id())
                .toList();
        return storage.adoptMore(lifecycle.slices(), jobIds, known, room)
                .onSuccess(more -> lifecycle.adoptMore(jobIds, more));
    }

    void reload(HeldSlices slices) {
        if (!slices.isEmpty()) {
            lifecycle.drop(slices);
            storage.reload(slices);
        }
    }

    private void apply(PendingWrites writes, Written done, HeldSlices slices, long startedAt) {
        Map<Long, List<LiveRun>> shards = done.shards().stream()
                .collect(Collectors.groupingBy(run -> run.fire().id()));
        writes.reroutes.forEach((tracked, change) -> {
            tracked.pendingRoutes--;
            LiveRun row = done.rerouted().get(tracked.run.id());
            if (row != null && tracked.phase() != Phase.GONE) {
                rerouted(tracked, row, change, shards.getOrDefault(tracked.fireId(), List.of()));
            }
        });
        Map<Long, List<LiveRun>> rows = done.rows().stream()
                .collect(Collectors.groupingBy(run -> run.fire().id()));
        done.reread().stream()
                .filter(fire -> slices.covers(fire.jobId()))
                .forEach(fire -> lifecycle.reconcile(fire, rows.getOrDefault(fire.id(), List.of()), startedAt));
        // A reroute that found another route than it expected, on a row that is still there, starts over.
        writes.reroutes.keySet().stream()
                .filter(tracked -> !done.rerouted().containsKey(tracked.run.id()) && tracked.pendingRoutes == 0)
                .filter(tracked -> tracked.phase() == Phase.ROUTING
                        || tracked.phase() == Phase.CLAIMING
                        || tracked.phase().needsExecutor())
                .forEach(agenda::place);
    }

    private void rerouted(TrackedRun tracked, LiveRun row, PendingWrites.Reroute change, List<LiveRun> shards) {
        tracked.run = row;
        tracked.set(Mark.ROUTE_SPENT, false);
        if (!change.spreadOver().isEmpty()) {
            lifecycle.spread(tracked, shards, change.spreadOver());
        } else if (tracked.phase() == Phase.CLAIMING) {
            permits.proceed(tracked);
        } else if (tracked.phase() == Phase.ROUTING && tracked.pendingRoutes == 0) {
            ExecutorQueue queue = tracked.stage().occupied();
            if (queue == null) {
                table.moveOut(tracked, Phase.SENT, null);
                agenda.supervise(tracked);
            } else {
                queue.committed(tracked);
            }
        }
    }
}
