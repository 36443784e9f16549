package io.carillon.engine.registry;

import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Database;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls executors to see whether they answer: at registration, and in place of heartbeats that do not come. */
final class Reachability {
    private static final Duration PROBE_EVERY = Duration.ofSeconds(3);
    private static final Logger LOG = LoggerFactory.getLogger(Reachability.class);

    private final Database database;
    private final ExecutorClient client;
    private final InstantSource clock;
    private final Map<String, Instant> nextProbe = new HashMap<>();

    Reachability(Database database, ExecutorClient client, InstantSource clock) {
        this.database = database;
        this.client = client;
        this.clock = clock;
    }

    /** Gives, and stores for the console, what the executor's operator has to fix, if anything. */
    Future<Optional<String>> check(ExecutorStore.Stored stored) {
        Executor executor = stored.executor();
        return client.beat(executor)
                .map(reply -> Optional.<Phrase>empty())
                .otherwise(failure -> Optional.of(advice(executor, failure)))
                .compose(problem -> Objects.equals(problem.map(Phrase::toString).orElse(null), stored.problem())
                        ? Future.succeededFuture(problem)
                        : database.session(tx -> ExecutorStore.setProblem(tx, executor, problem.orElse(null)))
                                .map(problem))
                .map(problem -> problem.map(Phrase::toString));
    }

    /** Probes the group's listed addresses and stock executors, each every few seconds. */
    void probe(ExecutorStore.GroupEntry group, Liveness liveness) {
        Instant now = clock.instant();
        nextProbe.values().removeIf(next -> !next.isAfter(now));
        Set<String> addresses = new HashSet<>(group.listed());
        group.executors().stream()
                .filter(liveness::isProbed)
                .forEach(entry -> addresses.add(entry.executor().address()));
        for (String address : addresses) {
            if (nextProbe.putIfAbsent(group.id() + " " + address, now.plus(PROBE_EVERY)) == null) {
                probe(group, address, group.tokens())
                        .onFailure(failure -> LOG.debug("No answer from {}: {}", address, failure.toString()));
            }
        }
    }

    private Future<?> probe(ExecutorStore.GroupEntry group, String address, List<String> tokens) {
        String token = tokens.get(0);
        Executor target = new Executor(
                new ExecutorId(address, ""),
                group.id(),
                group.name(),
                false,
                Executor.Status.UP,
                token,
                group.allowedRanges());
        return client.call(target, Wire.BEAT, new JsonObject(), ExecutorClient.SHORT)
                .compose(reply -> {
                    if (!reply.isOk()) {
                        return tokens.size() > 1
                                ? probe(group, address, tokens.subList(1, tokens.size()))
                                        .mapEmpty()
                                : Future.failedFuture(ExecutorClient.refusal(reply));
                    }
                    Heartbeat beat = new Heartbeat(
                            group.id(), token, Registration.fromBeat(group.name(), address, reply), false);
                    return database.transaction(tx -> ExecutorStore.beat(tx, beat, Liveness.status(beat), false))
                            .mapEmpty();
                });
    }

    private static Phrase advice(Executor executor, Throwable failure) {
        String cause = Messages.cut(String.valueOf(failure.getMessage()), 1000);
        return executor.stock()
                ? Phrase.of("group.stockUnreachable", executor.address(), cause)
                : Phrase.of("group.unreachable", executor.address(), cause);
    }
}
