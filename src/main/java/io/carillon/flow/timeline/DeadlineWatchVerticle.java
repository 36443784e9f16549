package io.carillon.flow.timeline;

import io.carillon.core.Backend;
import io.carillon.core.job.AlertRules;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.flow.FlowRunQueries;
import io.carillon.flow.run.FlowRun;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Instant;
import java.util.List;

/** Raises an alert, once for each flow run, when its projected end passes its deadline. Every node looks. */
public final class DeadlineWatchVerticle extends VerticleBase {
    private static final long EVERY_MS = 5000;

    private final Backend backend;
    private final FlowRunQueries runs;
    private final SerialTask checking = new SerialTask("Projecting the ends of flow runs", this::check);

    public DeadlineWatchVerticle(Backend backend, FlowRunQueries runs) {
        this.backend = backend;
        this.runs = runs;
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(EVERY_MS, id -> checking.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        checking.stop();
        return Future.succeededFuture();
    }

    private Future<?> check() {
        return backend.database().session(FlowTimelineStore::watched).compose(ids -> {
            Future<?> done = Future.succeededFuture();
            for (long id : ids) {
                done = done.compose(before ->
                        backend.database().transaction(tx -> runs.find(tx, id).compose(run -> check(tx, run))));
            }
            return done;
        });
    }

    private Future<Void> check(Tx tx, FlowRun run) {
        return runs.outlook(tx, run).compose(outlook -> {
            Instant deadline = outlook.deadline();
            Instant end = outlook.timeline().end();
            // Once the deadline has passed, a scheduled run has the alert that says so.
            if (deadline == null
                    || !end.isAfter(deadline)
                    || (run.occasion().trigger().isScheduled() && deadline.isBefore(backend.now()))) {
                return Future.succeededFuture();
            }
            Phrase reason = Phrase.of(
                    "flow.atRisk",
                    run.occasion().businessDate(),
                    run.version().shown(end),
                    run.version().shown(deadline));
            Trouble trouble = Trouble.of(
                            AlertRules.Event.AT_RISK, run.standing().groupId(), run.flowId(), reason)
                    .inFlowRun(run.id());
            return FlowTimelineStore.warn(tx, run.id())
                    .compose(first ->
                            first ? TroubleStore.raise(tx, List.of(trouble)).mapEmpty() : Future.succeededFuture());
        });
    }
}
