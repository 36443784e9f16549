package io.carillon.engine.trigger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.bus.Address;
import io.carillon.bus.Bus;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.model.Executor;
import io.carillon.model.ExecutorId;
import io.carillon.net.ExecutorClient;
import io.carillon.net.NotSent;
import io.carillon.net.Outbound;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.StockRun;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker verticle that sends runs with the non-blocking web client. The fast and the slow pool each have one. */
public final class TriggerVerticle extends VerticleBase {
    private static final Duration DEADLINE = Duration.ofSeconds(5);
    private static final String NO_RUN_PATH = "uri-mapping(" + Wire.RUN + ") not found";

    private final Bus bus;
    private final Address<Delivery, List<Receipt>> address;
    private final @Nullable Path trust;

    /** Stock executors from after XXL-JOB 3.4, which take runs at another path. */
    private final Cache<ExecutorId, String> runPaths =
            Caffeine.newBuilder().maximumSize(10_000).build();

    public TriggerVerticle(Bus bus, Address<Delivery, List<Receipt>> address, @Nullable Path trust) {
        this.bus = bus;
        this.address = address;
        this.trust = trust;
    }

    @Override
    public Future<?> start() {
        ExecutorClient client = new ExecutorClient(new Outbound(vertx, trust));
        bus.answer(address, delivery -> sendAll(client, delivery));
        return Future.succeededFuture();
    }

    private Future<List<Receipt>> sendAll(ExecutorClient client, Delivery delivery) {
        Stream<List<RunRequest>> requests =
                delivery.executor().stock() ? delivery.runs().stream().map(List::of) : Stream.of(delivery.runs());
        return Future.all(requests.map(runs -> send(client, delivery, runs).otherwise(TriggerVerticle::failed))
                        .toList())
                .map(all -> all.list());
    }

    private Future<Receipt> send(ExecutorClient client, Delivery delivery, List<RunRequest> runs) {
        if (!delivery.lease().isValid()) {
            return Future.succeededFuture(new Receipt.Fenced());
        }
        Executor executor = delivery.executor();
        if (executor.stock()) {
            return sendStock(
                    client,
                    executor,
                    runs.get(0),
                    Objects.requireNonNullElse(runPaths.getIfPresent(executor.id()), Wire.RUN));
        }
        RunBatch batch = new RunBatch(executor.id().instance(), delivery.sentAt(), runs);
        return client.call(executor, Wire.RUNS, batch.toJson(), DEADLINE).map(TriggerVerticle::receipt);
    }

    /** Overlap is decided by the scheduler, which gives a stock executor one run of a job at a time. */
    private Future<Receipt> sendStock(ExecutorClient client, Executor executor, RunRequest request, String path) {
        StockRun run = new StockRun(request, StockRun.Block.SERIAL_EXECUTION);
        return client.call(executor, path, run.toJson(), DEADLINE).compose(reply -> {
            if (reply.isOk()) {
                return Future.succeededFuture(new Receipt.Taken(Map.of()));
            }
            String refusal = ExecutorClient.refusal(reply);
            if (path.equals(Wire.RUN) && refusal.contains(NO_RUN_PATH)) {
                runPaths.put(executor.id(), Wire.TRIGGER);
                return sendStock(client, executor, request, Wire.TRIGGER);
            }
            return Future.succeededFuture(
                    refusal.equals(Wire.WRONG_TOKEN) ? new Receipt.NotTaken(refusal) : new Receipt.Rejected(refusal));
        });
    }

    private static Receipt receipt(Reply reply) {
        if (!reply.isOk()) {
            String refusal = ExecutorClient.refusal(reply);
            // Any other refusal could have come after part of the batch was accepted.
            return reply.wrongInstance() || refusal.equals(Wire.WRONG_TOKEN)
                    ? new Receipt.NotTaken(refusal)
                    : new Receipt.Unknown(refusal);
        }
        Map<Long, RunBatchReply.Why> refused = new HashMap<>();
        RunBatchReply.fromJson(reply.fields()).refused().forEach(refusal -> refused.put(refusal.id(), refusal.why()));
        return new Receipt.Taken(refused);
    }

    private static Receipt failed(Throwable failure) {
        String reason = String.valueOf(failure.getMessage());
        return failure instanceof NotSent ? new Receipt.NotTaken(reason) : new Receipt.Unknown(reason);
    }
}
