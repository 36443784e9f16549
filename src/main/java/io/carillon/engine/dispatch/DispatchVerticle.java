package io.carillon.engine.dispatch;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.group.ExecutorClient;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Connects dispatch to the event bus and the timers. */
public final class DispatchVerticle extends VerticleBase {

    private static final long EXECUTORS_EVERY_MS = 1000;
    private static final long YIELD_STEP_MS = 5;
    private static final int YIELD_STEPS = 100;

    private final EngineContext shared;
    private final @Nullable Path trust;
    private @Nullable Dispatcher running;

    public DispatchVerticle(EngineContext shared, @Nullable Path trust) {
        this.shared = shared;
        this.trust = trust;
    }

    @Override
    public Future<?> start() {
        ExecutorClient client = new ExecutorClient(new Outbound(vertx, trust));
        Dispatcher dispatcher =
                new Dispatcher(vertx, shared, client, task -> context.runOnContext(unused -> task.run()));
        running = dispatcher;
        Lifecycle lifecycle = dispatcher.lifecycle();
        Bus bus = shared.bus();
        bus.on(Signals.GRANTED, dispatcher::renewed);
        bus.on(EngineAddresses.MEMBERSHIP, dispatcher::membership);
        bus.answer(Signals.BRIEF, briefing -> Future.succeededFuture(lifecycle.brief(briefing)));
        bus.answer(Signals.ROOM, nothing -> Future.succeededFuture(dispatcher.room()));
        bus.answer(Signals.ROUTE, planned -> Future.succeededFuture(dispatcher.routeAhead(planned)));
        bus.on(Signals.STORED, lifecycle::stored);
        bus.on(Signals.RELEASE, dispatcher::release);
        bus.on(Topic.RUNS_ENDED.address(), ids -> ids.forEach(lifecycle::ended));
        bus.on(Topic.RUNS_CHANGED.address(), dispatcher::changed);
        bus.answer(Signals.YIELD, slices -> {
            dispatcher.beginYield();
            return marksDelivered(dispatcher, YIELD_STEPS).onSuccess(delivered -> dispatcher.endYield(slices));
        });

        vertx.setPeriodic(EXECUTORS_EVERY_MS, id -> dispatcher.sweepExecutors());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        Objects.requireNonNull(running).stop();
        return Future.succeededFuture();
    }

    private Future<Void> marksDelivered(Dispatcher dispatcher, int steps) {
        return steps == 0 || !dispatcher.hasMarksOutstanding()
                ? Future.succeededFuture()
                : vertx.timer(YIELD_STEP_MS).compose(waited -> marksDelivered(dispatcher, steps - 1));
    }
}
