package io.carillon.engine.dispatch;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.Permit;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.engine.stock.NodeDepartures;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Connects dispatch to the event bus and the timers. */
public final class DispatchVerticle extends VerticleBase {

    private static final long EXECUTORS_EVERY_MS = 1000;
    private static final long LOOK_EVERY_MS = 5;
    private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

    /** Past the deadline of the transaction, whose end or failure is what ends this wait. */
    private static final Duration LONGEST_MARKING = Duration.ofMinutes(1);

    private final EngineContext engine;
    private final @Nullable Path trust;
    private final String nodeId;
    private final String url;
    private @Nullable Dispatcher running;
    private @Nullable NodeDepartures departures;
    private long releasedAt = System.nanoTime();

    public DispatchVerticle(EngineContext engine, @Nullable Path trust, String nodeId, String url) {
        this.nodeId = nodeId;
        this.url = url;
        this.engine = engine;
        this.trust = trust;
    }

    @Override
    public Future<?> start() {
        departures = new NodeDepartures(vertx, engine.database(), new Outbound(vertx, trust), nodeId, url);
        departures.start(engine.bus());
        Dispatcher dispatcher = new Dispatcher(
                new NodeTime(context, engine.clock(), engine.bus()),
                new NodeTransport(engine.bus(), new ExecutorClient(new Outbound(vertx, trust))),
                new WriteBatchStore(engine),
                departures,
                new SplittableRandom(),
                Admission.HEAP_CAPACITY);
        running = dispatcher;
        Bus bus = engine.bus();
        bus.on(Signals.GRANTED, dispatcher::renewed);
        bus.on(EngineAddresses.MEMBERSHIP, dispatcher::membership);
        bus.answer(Signals.BRIEF, briefing -> Future.succeededFuture(dispatcher.brief(briefing)));
        bus.answer(Signals.ROOM, nothing -> Future.succeededFuture(dispatcher.room()));
        bus.answer(Signals.ROUTE, planned -> Future.succeededFuture(dispatcher.routeAhead(planned)));
        bus.on(Signals.STORED, dispatcher::stored);
        bus.on(Signals.RELEASE, due -> {
            releasedAt = System.nanoTime();
            dispatcher.release(due);
        });
        bus.answer(
                Signals.LULL,
                nothing -> until(() -> dispatcher.leaving() < Wire.MAX_BATCH_RUNS, releasedAt, LONGEST_WAIT));
        bus.on(Topic.RUNS_ENDED.address(), dispatcher::ended);
        bus.on(Topic.RUNS_CHANGED.address(), dispatcher::changed);
        bus.on(Topic.PERMITS.address(), ids -> dispatcher.granted(Permit.ofPairs(ids)));
        bus.answer(Signals.YIELD, slices -> {
            dispatcher.beginYield();
            return until(() -> !dispatcher.isMarking(), System.nanoTime(), LONGEST_MARKING)
                    .compose(marked -> until(() -> !dispatcher.hasMarksOutstanding(), System.nanoTime(), LONGEST_WAIT))
                    .onSuccess(delivered -> dispatcher.endYield(slices));
        });

        vertx.setPeriodic(EXECUTORS_EVERY_MS, id -> bus.publish(EngineAddresses.BACKLOG, dispatcher.sweep()));
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        Objects.requireNonNull(running).stop();
        Objects.requireNonNull(departures).stop();
        return Future.succeededFuture();
    }

    /** Gives up {@code longest} after that {@link System#nanoTime}. */
    private Future<Void> until(BooleanSupplier condition, long from, Duration longest) {
        return condition.getAsBoolean() || System.nanoTime() - from > longest.toNanos()
                ? Future.succeededFuture()
                : vertx.timer(LOOK_EVERY_MS).compose(waited -> until(condition, from, longest));
    }
}
