package io.carillon.flow.run;

import io.carillon.core.Backend;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.Objects;

/**
 * Ends the waits that are over. It looks after each commit that posts an event, ends a flow run or begins a wait, so
 * whichever of two commits comes later finds the other. Every node also looks by the clock, for the instants that waits
 * end at and in case a node died between its commit and its look.
 */
public final class FlowWaitVerticle extends VerticleBase {
    private static final int RUNS_PER_PASS = 200;
    private static final long WHILE_ANY_WAITS_MS = 1000;
    private static final long WHILE_NONE_WAITS_MS = 10_000;

    private final Backend backend;
    private final FlowRunner runner;
    private final SerialTask looking = new SerialTask("Ending the waits of flows", this::look);
    private long timer = -1;

    public FlowWaitVerticle(Backend backend, FlowRunner runner) {
        this.backend = backend;
        this.runner = runner;
    }

    @Override
    public Future<?> start() {
        backend.bus().on(Topic.FLOW_WAITS.address(), ids -> looking.wake());
        lookIn(WHILE_ANY_WAITS_MS);
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        looking.stop();
        return Future.succeededFuture();
    }

    private Future<?> look() {
        return backend.database()
                .session(tx -> FlowWaitStore.look(tx, backend.now(), RUNS_PER_PASS))
                .compose(found -> {
                    if (found.flowRunIds().isEmpty()) {
                        long pause = found.anyWaits() ? WHILE_ANY_WAITS_MS : WHILE_NONE_WAITS_MS;
                        return Future.succeededFuture(
                                Math.min(pause, Objects.requireNonNullElse(found.nextInMs(), pause)));
                    }
                    // The engine's sessions force index plans, which the live tables need.
                    return backend.live()
                            .transaction(tx -> runner.endWaits(tx, found.flowRunIds()))
                            .map(ended -> ended > 0 ? 0L : WHILE_ANY_WAITS_MS / 10);
                })
                .onComplete(next -> lookIn(next.succeeded() ? next.result() : WHILE_ANY_WAITS_MS));
    }

    private void lookIn(long ms) {
        vertx.cancelTimer(timer);
        timer = vertx.setTimer(Math.max(1, ms), id -> looking.wake());
    }
}
