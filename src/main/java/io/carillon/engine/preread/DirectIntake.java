package io.carillon.engine.preread;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Handover;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * Writes fires as the pre-read does, and tells dispatch of them itself. That needs room, and slices that dispatch has
 * adopted, since an adoption under way could miss the rows. Otherwise they are left to {@link Intake}.
 */
public record DirectIntake(EngineContext engine) implements Handover {
    @Override
    public Future<?> transaction(BiFunction<Tx, Starter, Future<?>> work) {
        List<LoadedRuns> written = new ArrayList<>();
        return engine.database()
                .transactionOnce(tx -> work.apply(tx, fires -> start(tx, fires, written)))
                .onSuccess(done -> written.forEach(runs -> engine.bus().publish(Signals.STORED, runs)))
                // It may have committed, and then only loading the slices again finds the rows.
                .onFailure(unknown -> written.forEach(runs -> engine.bus().publish(Signals.RELOAD, runs.tenure())));
    }

    private Future<List<Fire>> start(Tx tx, List<NewFire> fires, List<LoadedRuns> written) {
        if (fires.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        Map<Long, Job> jobs = new HashMap<>();
        fires.forEach(fire -> jobs.put(fire.job().id(), fire.job()));
        return engine.bus()
                .ask(Signals.ADOPTED)
                .compose(adopted -> ClusterStore.fence(
                        tx,
                        HeldSlices.of(jobs.keySet().stream()
                                .map(adopted::grantOf)
                                .filter(Objects::nonNull)
                                .distinct())))
                .compose(held -> engine.bus()
                        .ask(Signals.ROOM)
                        .compose(room -> jobs.keySet().stream().allMatch(held::covers) && fits(fires, jobs, room)
                                ? write(tx, fires, held, jobs, written)
                                : engine.ledger().start(tx, fires)));
    }

    private static boolean fits(List<NewFire> fires, Map<Long, Job> jobs, Room room) {
        return room.forText()
                && fires.stream().mapToInt(fire -> fire.shards().size()).sum() <= room.runs()
                && room.crowded().stream().noneMatch(jobs::containsKey);
    }

    private Future<List<Fire>> write(
            Tx tx, List<NewFire> fires, HeldSlices held, Map<Long, Job> jobs, List<LoadedRuns> written) {
        return engine.ledger()
                .number(tx, fires)
                .compose(runs -> engine.bus().ask(Signals.ROUTE, new LoadedRuns(held, runs, jobs)))
                .compose(routed -> engine.ledger().writeAhead(tx, routed.runs()).map(stored -> {
                    written.add(routed);
                    return routed.runs().stream()
                            .filter(run -> run.id() == run.fire().id())
                            .map(LiveRun::fire)
                            .toList();
                }));
    }
}
