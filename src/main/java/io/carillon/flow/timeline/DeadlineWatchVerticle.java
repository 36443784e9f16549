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
import java.util.Map;
import java.util.TreeMap;

/** Keeps an alert open for each flow with a run that is projected to end after its deadline. Every node looks. */
public final class DeadlineWatchVerticle extends VerticleBase {
    private static final long EVERY_MS = 5000;

    private final Backend backend;
    private final FlowRunQueries runs;
    private final SerialTask checking = new SerialTask("Projecting the ends of flow runs", this::check);

    /** Spares an idle node the statement that would resolve nothing. */
    private boolean mayBeOpen = true;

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
        Map<Long, Trouble> byFlow = new TreeMap<>();
        return backend.database()
                .session(tx -> FlowTimelineStore.watched(tx).compose(ids -> {
                    Future<Void> done = Future.succeededFuture();
                    for (long id : ids) {
                        done = done.compose(before -> runs.find(tx, id)).compose(run -> judge(tx, run, byFlow));
                    }
                    return done;
                }))
                .compose(judged -> byFlow.isEmpty() && !mayBeOpen
                        ? Future.succeededFuture()
                        : backend.database()
                                .transaction(tx ->
                                        TroubleStore.keep(tx, AlertRules.Event.AT_RISK, List.copyOf(byFlow.values())))
                                .onSuccess(kept -> mayBeOpen = !byFlow.isEmpty()));
    }

    private Future<Void> judge(Tx tx, FlowRun run, Map<Long, Trouble> byFlow) {
        return runs.outlook(tx, run).map(outlook -> {
            Instant deadline = outlook.deadline();
            Instant end = outlook.timeline().end();
            if (deadline != null && end.isAfter(deadline)) {
                Phrase reason = Phrase.of(
                        "flow.atRisk",
                        run.occasion().businessDate(),
                        run.version().shown(end),
                        run.version().shown(deadline));
                byFlow.putIfAbsent(
                        run.flowId(),
                        Trouble.of(AlertRules.Event.AT_RISK, run.standing().groupId(), run.flowId(), reason)
                                .inFlowRun(run.id()));
            }
            return null;
        });
    }
}
