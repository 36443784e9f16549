package io.carillon.engine.dispatch;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.Permit;
import io.carillon.core.run.PermitStore;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.RunStorage;
import io.carillon.engine.port.WriteBatch;
import io.carillon.engine.port.Written;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The owner's writes in PostgreSQL. */
final class WriteBatchStore implements RunStorage {
    private final EngineContext engine;

    WriteBatchStore(EngineContext engine) {
        this.engine = engine;
    }

    @Override
    public Future<Written> write(WriteBatch batch) {
        return transact(batch)
                .recover(failure ->
                        Culprits.mayBeOneRun(failure) ? writeAround(batch, failure) : Future.failedFuture(failure));
    }

    @Override
    public Future<Briefing> adoptMore(HeldSlices slices, List<Long> jobIds, List<Long> knownRunIds, Room room) {
        return engine.database()
                .session(tx -> AdoptionStore.more(tx, jobIds, knownRunIds, room)
                        .compose(portion -> engine.jobs()
                                .current(tx, Set.copyOf(jobIds))
                                .map(jobs -> new Briefing(
                                        slices,
                                        new LoadedRuns(slices, portion.runs(), jobs),
                                        List.of(),
                                        portion.unreadFrom()))));
    }

    @Override
    public Future<List<Permit>> permits() {
        return engine.database().transaction(tx -> {
            PermitStore.handOut(tx);
            return PermitStore.held(tx);
        });
    }

    @Override
    public void reload(HeldSlices slices) {
        engine.bus().publish(Signals.RELOAD, slices);
    }

    private Future<Written> transact(WriteBatch batch) {
        return engine.database().transaction(tx -> fence(tx, batch).compose(kept -> write(tx, batch, kept)));
    }

    /** Fires are the units of the search, since {@link Written} gives a fire's rows as of one moment. */
    private Future<Written> writeAround(WriteBatch batch, Throwable failure) {
        List<Long> fires =
                batch.runs().stream().map(run -> run.fire().id()).distinct().toList();
        return Culprits.search(
                fires,
                failure,
                some -> transact(ofFires(batch, some)),
                (fire, cause) -> setAside(ofFires(batch, List.of(fire)), cause),
                Written::and);
    }

    /** Ends the runs with the fault as their reason, unless the owner was ending them anyway. */
    private Future<Written> setAside(WriteBatch batch, Throwable cause) {
        Map<Long, Outcome> outcomes = new LinkedHashMap<>();
        batch.runs().forEach(run -> outcomes.put(run.id(), Outcome.of(run, RunState.FAILED, Culprits.reason(cause))));
        batch.ends().forEach(end -> outcomes.put(end.run().id(), end.outcome()));
        Set<Fire> fires = batch.firesToReread(Set.of(), Set.of());
        return Culprits.setAside(
                        engine,
                        List.copyOf(outcomes.values()),
                        cause,
                        tx -> fence(tx, batch).map(kept -> isWhole(batch, kept)))
                .compose(ended -> engine.database()
                        .transaction(tx -> fence(tx, batch)
                                .compose(kept -> LiveRunStore.ofFires(tx, fires)
                                        .map(rows -> new Written(kept, Map.of(), List.of(), fires, rows)))));
    }

    private Future<Written> write(Tx tx, WriteBatch asked, HeldSlices kept) {
        WriteBatch batch = isWhole(asked, kept) ? asked : asked.only(run -> kept.covers(run.jobId()));
        return reroute(tx, batch)
                .compose(rerouted -> engine.ledger()
                        .spread(tx, changed(batch, rerouted, WriteBatch.Reroute::spreads))
                        .compose(shards -> beginFlows(tx, changed(batch, rerouted, WriteBatch.Reroute::beginsFlow))
                                .compose(begun -> stop(tx, batch))
                                .compose(stopped -> end(tx, batch))
                                .map(endedIds -> asked.firesToReread(rerouted.keySet(), endedIds))
                                .compose(fires -> LiveRunStore.ofFires(tx, fires)
                                        .map(rows -> new Written(kept, rerouted, shards, fires, rows)))));
    }

    private static Future<HeldSlices> fence(Tx tx, WriteBatch batch) {
        return batch.slices().isEmpty()
                ? Future.succeededFuture(batch.slices())
                : ClusterStore.fence(tx, batch.slices());
    }

    private static boolean isWhole(WriteBatch batch, HeldSlices kept) {
        return kept.size() == batch.slices().size();
    }

    private static Future<Map<Long, LiveRun>> reroute(Tx tx, WriteBatch batch) {
        return RouteStore.reroute(tx, batch.reroutes())
                .map(ids -> {
                    Map<Long, LiveRun> rows = new HashMap<>();
                    batch.reroutes().forEach(change -> rows.put(change.next().id(), change.next()));
                    if (ids.size() < rows.size()) {
                        rows.keySet().retainAll(new HashSet<>(ids));
                    }
                    return rows;
                })
                .compose(rows -> claim(tx, batch, rows).map(rows));
    }

    private static Future<?> claim(Tx tx, WriteBatch batch, Map<Long, LiveRun> rerouted) {
        List<PermitStore.Claim> claims = new ArrayList<>();
        for (WriteBatch.Reroute change : batch.reroutes()) {
            if (change.claiming() == WriteBatch.Claiming.GIVES_BACK) {
                PermitStore.handOut(tx);
            } else if (change.claiming() == WriteBatch.Claiming.ASKS
                    && rerouted.containsKey(change.next().id())) {
                claims.add(new PermitStore.Claim(change.next().id(), change.sharing()));
            }
        }
        return PermitStore.claim(tx, claims);
    }

    private Future<?> beginFlows(Tx tx, List<LiveRun> starts) {
        return starts.isEmpty() ? Future.succeededFuture() : engine.flows().begin(tx, starts);
    }

    private Future<?> stop(Tx tx, WriteBatch batch) {
        List<Long> replaced = batch.replaced().stream().map(LiveRun::id).toList();
        Future<?> asked =
                replaced.isEmpty() ? Future.succeededFuture() : LiveRunStore.requestStop(tx, replaced, Lanes.REPLACED);
        return batch.flowsToStop().isEmpty()
                ? asked
                : asked.compose(done -> engine.flows().stop(tx, batch.flowsToStop()));
    }

    private Future<Set<Long>> end(Tx tx, WriteBatch batch) {
        return engine.ledger()
                .end(tx, batch.ends().stream().map(WriteBatch.Ending::outcome).toList())
                .map(ended -> ended.stream().map(each -> each.run().id()).collect(Collectors.toSet()));
    }

    private static List<LiveRun> changed(
            WriteBatch batch, Map<Long, LiveRun> rerouted, Predicate<WriteBatch.Reroute> which) {
        return batch.reroutes().stream()
                .filter(which)
                .map(WriteBatch.Reroute::next)
                .filter(run -> rerouted.containsKey(run.id()))
                .toList();
    }

    private static WriteBatch ofFires(WriteBatch batch, List<Long> fireIds) {
        Set<Long> wanted = Set.copyOf(fireIds);
        return batch.only(run -> wanted.contains(run.fire().id()));
    }
}
