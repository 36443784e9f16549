package io.carillon.engine.registry;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.Roster;
import io.carillon.engine.signal.EngineContext;
import io.carillon.input.Words;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Outage;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns heartbeats into each group's list of live executors, and drops the silent ones. */
public final class RegistryMonitorVerticle extends VerticleBase {
    private static final long READ_EVERY_MS = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(RegistryMonitorVerticle.class);

    private final EngineContext engine;
    private final @Nullable Path trust;
    private final SerialTask reading = new SerialTask("Reading the executors", this::read);
    private final Liveness liveness = new Liveness(System.nanoTime());
    private Map<Integer, Roster> rosters = Map.of();
    private Lease lease = Lease.none();
    private @Nullable Reachability reachability;

    public RegistryMonitorVerticle(EngineContext engine, @Nullable Path trust) {
        this.engine = engine;
        this.trust = trust;
    }

    @Override
    public Future<?> start() {
        ExecutorClient client = new ExecutorClient(new Outbound(vertx, trust));
        reachability = new Reachability(engine.database(), client, engine.clock());
        engine.bus().answer(EngineAddresses.HEARTBEAT, this::store);
        engine.bus().on(EngineAddresses.LEASE, renewed -> lease = renewed);
        engine.bus().on(Topic.EXECUTORS.address(), ids -> reading.wake());
        engine.bus().on(Topic.GROUPS.address(), ids -> reading.wake());
        vertx.setPeriodic(READ_EVERY_MS, id -> reading.wake());
        // One call loads the HTTP client's classes, which the first runs would otherwise wait for.
        return reading.pass()
                .onSuccess(read -> rosters.values().stream()
                        .flatMap(roster -> roster.routable().stream())
                        .findAny()
                        .ifPresent(client::beat));
    }

    @Override
    public Future<?> stop() {
        reading.stop();
        return Future.succeededFuture();
    }

    private Future<Optional<String>> store(Heartbeat beat) {
        Executor.Status status = Liveness.status(beat);
        return engine.database()
                .transaction(tx -> ExecutorStore.beat(tx, beat, status, true))
                .compose(stored -> {
                    if (stored.changed()) {
                        LOG.info("Executor {} is {}", beat, status == Executor.Status.LEFT ? "gone" : Words.of(status));
                    }
                    boolean check = status == Executor.Status.UP && (stored.changed() || stored.problem() != null);
                    return check
                            ? Objects.requireNonNull(reachability).check(stored)
                            : Future.succeededFuture(Optional.empty());
                });
    }

    private Future<?> read() {
        long readAt = System.nanoTime();
        return engine.database().session(ExecutorStore::all).compose(groups -> {
            publish(groups, readAt);
            boolean stalled = engine.database().stall().filter(Outage::explains).isPresent();
            liveness.read(System.nanoTime(), stalled);

            groups.stream()
                    .filter(group -> lease.tenure().covers(group.id()))
                    .forEach(group -> Objects.requireNonNull(reachability).probe(group, liveness));
            return dropSilent(groups);
        });
    }

    private void publish(Collection<ExecutorStore.GroupEntry> groups, long readAt) {
        Map<Integer, Roster> current = new HashMap<>();
        for (ExecutorStore.GroupEntry group : groups) {
            Roster roster = Roster.of(
                    group.name(),
                    group.listed(),
                    group.executors().stream()
                            .filter(entry -> !entry.replaced())
                            .map(ExecutorStore.Entry::executor)
                            .toList(),
                    group.maintenance());
            Roster before = rosters.get(group.id());
            current.put(group.id(), before != null && before.equals(roster) ? before : roster);
        }
        rosters = Map.copyOf(current);
        Instant oldestBeat = groups.stream()
                .flatMap(group -> group.executors().stream())
                .filter(entry -> entry.executor().status() == Executor.Status.UP)
                .map(ExecutorStore.Entry::beatAt)
                .min(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        engine.bus().publish(EngineAddresses.MEMBERSHIP, new Membership(rosters, readAt, oldestBeat));
    }

    private Future<?> dropSilent(Collection<ExecutorStore.GroupEntry> groups) {
        List<ExecutorStore.Entry> gone = groups.stream()
                .flatMap(group -> group.executors().stream())
                .filter(liveness::isGone)
                .toList();
        if (gone.isEmpty()) {
            return Future.succeededFuture();
        }
        gone.stream()
                .map(ExecutorStore.Entry::executor)
                .filter(executor -> executor.status() == Executor.Status.UP)
                .forEach(executor -> LOG.warn("Executor {} went silent, and is dropped", executor));
        return engine.database().session(tx -> ExecutorStore.drop(tx, gone));
    }
}
