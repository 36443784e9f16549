package io.carillon.engine.dispatch;

import io.carillon.model.Executor;
import io.carillon.model.Route;
import io.carillon.net.ExecutorClient;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks executors whether they are alive or idle. The futures here never fail: no answer is a no. */
final class Probes {
    /** A burst of probing jobs takes turns, or its own queueing would make the executors look dead. */
    private static final int IDLE_CHECKS_AT_ONCE = 32;

    private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

    private final ExecutorClient client;
    private final Deque<Runnable> idleChecks = new ArrayDeque<>();
    private int idleChecksUnderWay;
    private boolean starting;

    Probes(ExecutorClient client) {
        this.client = client;
    }

    /** Asks one after another: for failover who is alive, for busyover who is not running the job. */
    Future<Optional<Station>> firstWilling(Route route, long jobId, List<Station> stations) {
        if (stations.isEmpty()) {
            return Future.succeededFuture(Optional.empty());
        }
        Station first = stations.get(0);
        return (route == Route.FAILOVER ? isAlive(first) : isIdle(first, jobId))
                .compose(willing -> willing
                        ? Future.succeededFuture(Optional.of(first))
                        : firstWilling(route, jobId, stations.subList(1, stations.size())));
    }

    /** Also takes the station out of routing, or puts it back. */
    Future<Boolean> isAlive(Station station) {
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
    Future<Boolean> isIdle(Station station, long jobId) {
        Promise<Boolean> idle = Promise.promise();
        idleChecks.add(() -> askIdle(station, jobId).onSuccess(answer -> {
            idleChecksUnderWay--;
            idle.complete(answer);
            startIdleChecks();
        }));
        startIdleChecks();
        return idle.future();
    }

    /** Asks after the stations that are out of routing. */
    void recheck(Stream<Station> stations) {
        stations.filter(station -> station.trouble != null && station.executor.status() == Executor.Status.UP)
                .toList()
                .forEach(this::isAlive);
    }

    static void setTrouble(Station station, @Nullable String trouble) {
        boolean changed = (station.trouble == null) != (trouble == null);
        station.trouble = trouble;
        if (changed) {
            LOG.info(
                    "Executor {} {}",
                    station.executor,
                    trouble == null ? "answers again" : "gets no runs for now: " + trouble);
            station.fleet.refresh();
        }
    }

    private void startIdleChecks() {
        // Checks of an unreachable executor end at once, and must not recurse.
        if (starting) {
            return;
        }
        starting = true;
        while (idleChecksUnderWay < IDLE_CHECKS_AT_ONCE && !idleChecks.isEmpty()) {
            idleChecksUnderWay++;
            idleChecks.remove().run();
        }
        starting = false;
    }

    private Future<Boolean> askIdle(Station station, long jobId) {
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
