package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.job.Route;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks executors whether they are alive or idle. The futures here never fail: no answer is a no. */
final class Probes {
    private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

    private final ExecutorClient client;

    Probes(ExecutorClient client) {
        this.client = client;
    }

    /** Asks one after another: for failover who is alive, for busyover who is not running the job. */
    Future<Optional<ExecutorQueue>> firstWilling(Route route, long jobId, List<ExecutorQueue> stations) {
        if (stations.isEmpty()) {
            return Future.succeededFuture(Optional.empty());
        }
        ExecutorQueue first = stations.get(0);
        return (route == Route.FAILOVER ? isAlive(first) : isIdle(first, jobId))
                .compose(willing -> willing
                        ? Future.succeededFuture(Optional.of(first))
                        : firstWilling(route, jobId, stations.subList(1, stations.size())));
    }

    /** Also takes the station out of routing, or puts it back. */
    Future<Boolean> isAlive(ExecutorQueue station) {
        if (station.beat != null && !station.beat.isComplete()) {
            return station.beat;
        }
        Executor executor = station.executor;
        Future<Boolean> beat = client.beat(executor)
                .map(reply -> objection(executor, Registration.fromBeat(executor.group(), executor.address(), reply)))
                .otherwise(failure -> Optional.of(String.valueOf(failure.getMessage())))
                .map(objection -> {
                    setTrouble(station, objection.orElse(null));
                    return objection.isEmpty();
                });
        station.beat = beat;
        return beat;
    }

    /** Whether the executor says that it has no run of the job. */
    Future<Boolean> isIdle(ExecutorQueue station, long jobId) {
        return station.idleChecks.take(() -> askIdle(station, jobId));
    }

    /** Asks after the stations that are out of routing. */
    void recheck(Stream<ExecutorQueue> stations) {
        stations.filter(station -> station.trouble != null && station.executor.status() == Executor.Status.UP)
                .toList()
                .forEach(this::isAlive);
    }

    static void setTrouble(ExecutorQueue station, @Nullable String trouble) {
        boolean changed = (station.trouble == null) != (trouble == null);
        // It may quote whatever the peer sent, and it ends up in rows.
        station.trouble = trouble == null ? null : Messages.cut(trouble, 500);
        if (changed) {
            LOG.info(
                    "Executor {} {}",
                    station.executor,
                    trouble == null ? "answers again" : "gets no runs for now: " + station.trouble);
            station.fleet.refresh();
        }
    }

    private Future<Boolean> askIdle(ExecutorQueue station, long jobId) {
        if (station.trouble != null) {
            return Future.succeededFuture(false);
        }
        return client.call(station.executor, Wire.IDLE_BEAT, new JobRef(jobId).toJson(), ExecutorClient.SHORT)
                .map(Reply::isOk)
                .onFailure(failure -> setTrouble(station, String.valueOf(failure.getMessage())))
                .otherwise(false);
    }

    private static Optional<String> objection(Executor executor, Registration said) {
        if (executor.stock() ? said.batches() : !executor.id().instance().equals(said.instance())) {
            return Optional.of("another executor now has its address");
        }
        return said.draining() ? Optional.of("it is stopping") : Optional.empty();
    }
}
