package io.carillon.engine.dispatch;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Shard;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.engine.signal.EngineContext;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One transaction of the owner's writes. It only reads the tracked runs, since a lost deadlock repeats it. */
final class WriteBatch {
    /**
     * What was committed.
     *
     * @param fenced the slices that were written to, and are still this node's
     * @param rerouted the new rows, by run id, of the reroutes that took effect
     * @param shards the further shards of broadcasts
     * @param reread the fires that were read again, after the writes
     * @param rows the live runs of those fires
     */
    record Done(
            HeldSlices fenced,
            Map<Long, LiveRun> rerouted,
            List<LiveRun> shards,
            Set<Fire> reread,
            List<LiveRun> rows) {}

    private final EngineContext shared;
    private final Writes writes;
    private final HeldSlices touched;

    WriteBatch(EngineContext shared, Writes writes, HeldSlices tenure) {
        this.shared = shared;
        this.writes = writes;
        touched = HeldSlices.of(writes.changed()
                .map(tracked -> tenure.grantOf(tracked.run.jobId()))
                .filter(Objects::nonNull)
                .distinct());
    }

    HeldSlices touched() {
        return touched;
    }

    Future<Done> run(Tx tx) {
        Future<HeldSlices> fence =
                touched.isEmpty() ? Future.succeededFuture(touched) : ClusterStore.fence(tx, touched);
        return fence.compose(fenced -> reroute(tx, fenced)
                .compose(rerouted -> shared.ledger()
                        .spread(
                                tx,
                                changed(rerouted, change -> !change.spreadOver().isEmpty()))
                        .compose(shards -> beginFlows(tx, rerouted)
                                .compose(begun -> stop(tx, fenced))
                                .compose(stopped -> shared.ledger()
                                        .end(
                                                tx,
                                                within(fenced, writes.ends.keySet())
                                                        .map(writes.ends::get)
                                                        .toList()))
                                .compose(ended -> {
                                    Set<Fire> fires = toReread(rerouted, ended);
                                    return LiveRunStore.ofFires(tx, fires)
                                            .map(rows -> new Done(fenced, rerouted, shards, fires, rows));
                                }))));
    }

    private Future<Map<Long, LiveRun>> reroute(Tx tx, HeldSlices fenced) {
        Map<Long, LiveRun> rows = new HashMap<>();
        List<RouteStore.Rerouted> changes = new ArrayList<>();
        writes.reroutes.forEach((tracked, change) -> {
            if (fenced.covers(tracked.run.jobId())) {
                LiveRun next = tracked.run.routedTo(change.executor(), change.state());
                next = change.spreadOver().isEmpty()
                        ? next
                        : next.as(new Shard(0, change.spreadOver().size()));
                rows.put(next.id(), next);
                changes.add(new RouteStore.Rerouted(next, change.reason()));
            }
        });
        return RouteStore.reroute(tx, changes).map(ids -> {
            rows.keySet().retainAll(new HashSet<>(ids));
            return rows;
        });
    }

    private Future<?> beginFlows(Tx tx, Map<Long, LiveRun> rerouted) {
        List<LiveRun> starts = changed(rerouted, Writes.Reroute::beginsFlow);
        return starts.isEmpty() ? Future.succeededFuture() : shared.flows().begin(tx, starts);
    }

    private Future<?> stop(Tx tx, HeldSlices fenced) {
        List<Long> replaced =
                within(fenced, writes.replaced).map(tracked -> tracked.run.id()).toList();
        List<LiveRun> flows = within(fenced, writes.flowsToStop)
                .map(tracked -> tracked.run.stopping(tracked.stopReason))
                .toList();
        Future<?> asked =
                replaced.isEmpty() ? Future.succeededFuture() : LiveRunStore.requestStop(tx, replaced, Lanes.REPLACED);
        return flows.isEmpty() ? asked : asked.compose(done -> shared.flows().stop(tx, flows));
    }

    /** Besides those asked for, the fires of runs whose row was not as the owner believed. */
    private Set<Fire> toReread(Map<Long, LiveRun> rerouted, List<EndedRun> ended) {
        Set<Long> endedIds = ended.stream().map(run -> run.run().id()).collect(Collectors.toSet());
        return Stream.of(
                        writes.rereads.stream(),
                        writes.reroutes.keySet().stream().filter(tracked -> !rerouted.containsKey(tracked.run.id())),
                        writes.ends.keySet().stream().filter(tracked -> !endedIds.contains(tracked.run.id())))
                .flatMap(runs -> runs)
                .map(tracked -> tracked.run.fire())
                .collect(Collectors.toSet());
    }

    private List<LiveRun> changed(Map<Long, LiveRun> rerouted, Predicate<Writes.Reroute> which) {
        List<LiveRun> found = new ArrayList<>();
        writes.reroutes.forEach((tracked, change) -> {
            LiveRun row = rerouted.get(tracked.run.id());
            if (row != null && which.test(change)) {
                found.add(row);
            }
        });
        return found;
    }

    private static Stream<Tracked> within(HeldSlices fenced, Set<Tracked> runs) {
        return runs.stream().filter(tracked -> fenced.covers(tracked.run.jobId()));
    }
}
