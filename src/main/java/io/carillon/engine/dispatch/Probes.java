package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.job.Route;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.stock.ResendEvidence;
import io.carillon.engine.stock.SentRun;
import io.carillon.engine.stock.StockWatch;
import io.carillon.input.Phrase;
import io.carillon.platform.net.CallFailure;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks executors whether they are alive or idle. The futures here never fail: no answer is a no. */
final class Probes {
    private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

    private final Transport transport;

    private final ResendEvidence evidence;

    Probes(Transport transport, ResendEvidence evidence) {
        this.transport = transport;
        this.evidence = evidence;
    }

    /** A stock executor has to be asked about each run by itself. */
    StockWatch watch(SentRun run, Time time) {
        return new StockWatch(run, transport, evidence, time);
    }

    /** Asks one after another: for failover who is alive, for busyover who is not running the job. */
    Future<Optional<ExecutorQueue>> firstWilling(Route route, long jobId, List<ExecutorQueue> queues) {
        if (queues.isEmpty()) {
            return Future.succeededFuture(Optional.empty());
        }
        ExecutorQueue first = queues.get(0);
        return (route == Route.FAILOVER ? isAlive(first) : isIdle(first, jobId))
                .compose(willing -> willing
                        ? Future.succeededFuture(Optional.of(first))
                        : firstWilling(route, jobId, queues.subList(1, queues.size())));
    }

    /** Also takes the executor out of routing, or puts it back. */
    Future<Boolean> isAlive(ExecutorQueue queue) {
        if (queue.beat != null && !queue.beat.isComplete()) {
            return queue.beat;
        }
        Executor executor = queue.executor;
        Future<Boolean> beat = transport
                .call(executor, Wire.BEAT, new JsonObject(), ExecutorClient.SHORT)
                .compose(ExecutorClient::accepted)
                .map(reply -> objection(executor, Registration.fromBeat(executor.group(), executor.address(), reply)))
                .otherwise(failure -> Optional.of(CallFailure.explain(failure)))
                .map(objection -> {
                    setTrouble(queue, objection.orElse(null));
                    return objection.isEmpty();
                });
        queue.beat = beat;
        return beat;
    }

    /** Whether the executor says that it has no run of the job. */
    Future<Boolean> isIdle(ExecutorQueue queue, long jobId) {
        return queue.idleChecks.take(() -> askIdle(queue, jobId));
    }

    /** Asks after the executors that are out of routing. */
    void recheck(Stream<ExecutorQueue> queues) {
        queues.filter(queue -> queue.trouble != null && queue.executor.status() == Executor.Status.UP)
                .toList()
                .forEach(this::isAlive);
    }

    static void setTrouble(ExecutorQueue queue, @Nullable Phrase trouble) {
        boolean changed = (queue.trouble == null) != (trouble == null);
        queue.trouble = trouble;
        if (changed) {
            LOG.info(
                    "Executor {} {}",
                    queue.executor,
                    trouble == null ? "answers again" : "gets no runs for now: " + queue.trouble);
            queue.group.refresh();
        }
    }

    private Future<Boolean> askIdle(ExecutorQueue queue, long jobId) {
        if (queue.trouble != null) {
            return Future.succeededFuture(false);
        }
        return transport
                .call(queue.executor, Wire.IDLE_BEAT, new JobRef(jobId).toJson(), ExecutorClient.SHORT)
                .map(Reply::isOk)
                .onFailure(failure -> setTrouble(queue, CallFailure.explain(failure)))
                .otherwise(false);
    }

    private static Optional<Phrase> objection(Executor executor, Registration said) {
        if (executor.stock() ? said.batches() : !executor.id().instance().equals(said.instance())) {
            return Optional.of(Phrase.of("dispatch.addressTaken"));
        }
        return said.draining() ? Optional.of(Phrase.of("dispatch.executorStopping")) : Optional.empty();
    }
}
