package io.carillon.engine.trigger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.core.fire.Traces;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Address;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.StockRun;
import io.carillon.protocol.Wire;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker verticle that encodes runs, and sends them with the non-blocking web client. The fast and the slow pool each have one for each thread. */
public final class TriggerVerticle extends VerticleBase {
    private static final Duration DEADLINE = Duration.ofSeconds(5);
    private static final String NO_RUN_PATH = "uri-mapping(" + Wire.RUN + ") not found";

    private final Bus bus;
    private final Address<Delivery, List<Receipt>> address;
    private final @Nullable Path trust;
    private final Traces traces;

    /** Stock executors from after XXL-JOB 3.4, which take runs at another path. */
    private final Cache<ExecutorId, String> runPaths =
            Caffeine.newBuilder().maximumSize(10_000).build();

    public TriggerVerticle(Bus bus, Address<Delivery, List<Receipt>> address, @Nullable Path trust, Traces traces) {
        this.traces = traces;
        this.bus = bus;
        this.address = address;
        this.trust = trust;
    }

    /** Calls made from the worker would cross between its thread and their connection's several times each. */
    @Override
    public Future<?> start() {
        ExecutorClient client = new ExecutorClient(new Outbound(vertx, trust));
        Promise<Context> wire = Promise.promise();
        return vertx.deployVerticle(loop -> {
                    wire.complete(loop);
                    return wire.future();
                })
                .compose(deployed -> wire.future())
                .onSuccess(loop -> bus.answer(address, delivery -> sendAll(loop, client, delivery)));
    }

    private Future<List<Receipt>> sendAll(Context loop, ExecutorClient client, Delivery delivery) {
        List<Buffer> bodies = encode(delivery);
        return Future.future(receipts -> loop.runOnContext(unused -> Future.all(bodies.stream()
                        .map(body -> send(client, delivery, body).otherwise(Receipt::failed))
                        .toList())
                .map(all -> all.<Receipt>list())
                .onComplete(receipts)));
    }

    /** Overlap is decided by the scheduler, which gives a stock executor one run of a job at a time. */
    private List<Buffer> encode(Delivery delivery) {
        Executor executor = delivery.executor();
        Stream<JsonObject> bodies = executor.stock()
                ? delivery.runs().stream().map(run -> new StockRun(run, StockRun.Block.SERIAL_EXECUTION).toJson())
                : Stream.of(
                        new RunBatch(executor.id().instance(), delivery.sentAt(), traced(delivery.runs())).toJson());
        return bodies.map(JsonObject::toBuffer).toList();
    }

    private List<RunRequest> traced(List<RunRequest> runs) {
        return traces.equals(Traces.OFF)
                ? runs
                : runs.stream()
                        .map(run -> run.inTrace(traces.underRun(
                                new Traces.Origin(run.fireId(), run.jobId(), run.scheduledAt(), run.traceparent()),
                                run.id())))
                        .toList();
    }

    private Future<Receipt> send(ExecutorClient client, Delivery delivery, Buffer body) {
        if (!delivery.lease().isValid()) {
            return Future.succeededFuture(new Receipt.Fenced());
        }
        Executor executor = delivery.executor();
        return executor.stock()
                ? sendStock(
                        client,
                        executor,
                        body,
                        Objects.requireNonNullElse(runPaths.getIfPresent(executor.id()), Wire.RUN))
                : client.call(executor, Wire.RUNS, body, DEADLINE).map(Receipt::of);
    }

    private Future<Receipt> sendStock(ExecutorClient client, Executor executor, Buffer body, String path) {
        return client.call(executor, path, body, DEADLINE).compose(reply -> {
            if (reply.isOk()) {
                return Future.succeededFuture(new Receipt.Taken(Map.of()));
            }
            String refusal = ExecutorClient.refusal(reply);
            if (path.equals(Wire.RUN) && refusal.contains(NO_RUN_PATH)) {
                runPaths.put(executor.id(), Wire.TRIGGER);
                return sendStock(client, executor, body, Wire.TRIGGER);
            }
            return Future.succeededFuture(
                    refusal.equals(Wire.WRONG_TOKEN)
                            ? new Receipt.NotTaken(Phrase.verbatim(refusal))
                            : new Receipt.Rejected(refusal));
        });
    }
}
