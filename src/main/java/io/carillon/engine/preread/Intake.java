package io.carillon.engine.preread;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Hands dispatch the live rows that others wrote: triggers, children, flow steps and requests to stop. It does not take
 * the pre-read's lock, so a trigger never waits for a pass.
 */
final class Intake {
    /** Twice the period of the poll that finds runs triggered for later. */
    static final Duration AHEAD = Duration.ofSeconds(2);

    private final EngineContext engine;
    private final HeldSlices slices;

    Intake(EngineContext engine, HeldSlices slices) {
        this.engine = engine;
        this.slices = slices;
    }

    Future<List<LiveRun>> run() {
        return engine.bus()
                .ask(Signals.ROOM)
                .compose(room -> engine.database()
                        .transaction(tx -> ClusterStore.fence(tx, slices).compose(held -> take(tx, held, room))))
                .onSuccess(taken -> engine.bus().publish(Signals.STORED, taken))
                .map(LoadedRuns::runs);
    }

    /** Whether a pass that took these may have stopped at a limit. */
    static boolean leftMore(List<LiveRun> taken) {
        return taken.size() >= IntakeStore.LEAST_PER_LINE
                || taken.stream().mapToLong(run -> run.fire().detail().length()).sum() > Room.TEXT_PER_READING / 8;
    }

    private Future<LoadedRuns> take(Tx tx, HeldSlices held, Room room) {
        return IntakeStore.take(tx, held, until(), room)
                .compose(runs -> engine.jobs()
                        .current(tx, runs.stream().map(LiveRun::jobId).collect(Collectors.toSet()))
                        .map(jobs -> new LoadedRuns(held, runs, jobs)));
    }

    private Instant until() {
        return engine.clock().instant().plus(AHEAD);
    }
}
