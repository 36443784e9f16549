package io.carillon.engine.recovery;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Renewal;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.engine.registry.ExecutorStore;
import io.carillon.engine.signal.EngineContext;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.Outage;
import io.carillon.platform.db.Tx;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes on a database that may lack commits. Confined to the lease's Vert.x context. */
public final class Recovery {
    /** How long a node that has just started leaves a new timeline to the nodes that may have lived through it. */
    private static final Duration GRACE = Duration.ofSeconds(6);

    /** Other nodes renewed on the old primary up to half a second after this one, and may send until their leases end. */
    private static final Duration OTHERS_LEASES = Duration.ofMillis(700);

    /** Executors are asked about this much more than the time that the database lacks. */
    private static final Duration OVERLAP = Duration.ofSeconds(10);

    private static final Duration DEADLINE = Duration.ofSeconds(60);
    private static final long LEAST_ID_MARGIN = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private final Vertx vertx;
    private final EngineContext engine;
    private final Database database;
    private final Inquiry inquiry;
    private final SerialTask askingLatecomers = new SerialTask("Asking executors what they ran", this::askLatecomers);
    private final Set<ExecutorId> answered = new HashSet<>();
    private final long startedAt = System.nanoTime();
    private List<Executor> executors = List.of();

    /** Null until the node has had a lease. */
    private @Nullable Lease lease;

    private long lastRunId;
    private long mostIdsPerRenewal;

    public Recovery(Vertx vertx, EngineContext engine, Connector connector, Notices notices, @Nullable Path trust) {
        this.vertx = vertx;
        this.engine = engine;
        database = new Database(vertx, connector.withIndexPlans(), notices, 1, DEADLINE);
        inquiry = new Inquiry(new ExecutorClient(new Outbound(vertx, trust)));
        engine.bus()
                .on(
                        EngineAddresses.MEMBERSHIP,
                        membership -> executors = membership.rosters().values().stream()
                                .flatMap(roster -> roster.known().values().stream())
                                .toList());
    }

    /** Remembers how far ids have come. While a restore holds firing, executors that were away then are asked as well. */
    public void renewed(Renewal renewal, Lease current) {
        mostIdsPerRenewal = lease == null ? 0 : Math.max(mostIdsPerRenewal, renewal.lastRunId() - lastRunId);
        lastRunId = renewal.lastRunId();
        lease = current;
        if (renewal.restored() && current.tenure().leads()) {
            askingLatecomers.wake();
        }
    }

    /** Gives false if it is too soon. Several nodes may try at once; the first to commit has done it for all. */
    public Future<Boolean> takeOn(Renewal found, long seenPulse) {
        Renewal.Lineage lineage = found.lineage();
        if (lineage.unclaimed() && lease == null) {
            return database.session(RecoveryStore::claim).map(true);
        }
        if (lease == null
                && !lineage.copied()
                && !found.peers().isEmpty()
                && System.nanoTime() - startedAt < GRACE.toNanos()) {
            return Future.succeededFuture(false);
        }
        boolean restored = lineage.copied() || lineage.unclaimed() || lease == null;
        engine.bus().publish(Topic.WENT_BACK.address(), List.of());
        long foundAt = System.nanoTime();
        return awaitOthersLeases(found, foundAt)
                .compose(ended -> catchUp(
                        found, foundAt, Inquiry.PATIENCE, tx -> RecoveryStore.takeOn(tx, lineage, seenPulse, restored)))
                .onSuccess(answers -> report(answers, restored))
                .map(true);
    }

    public Future<Void> close() {
        askingLatecomers.stop();
        return database.close();
    }

    /** Meanwhile it puts back what has run so far, which leaves little to do once nothing more can be sent. */
    private Future<?> awaitOthersLeases(Renewal found, long foundAt) {
        long until = lease == null ? System.nanoTime() : lease.validUntil() + OTHERS_LEASES.toNanos();
        long left = until - System.nanoTime();
        return left <= 0
                ? Future.succeededFuture()
                : catchUp(
                                found,
                                foundAt,
                                Duration.ofNanos(left / 2),
                                tx -> RecoveryStore.isYetToTakeOn(tx, found.lineage()))
                        .compose(told -> vertx.timer(Math.max(0, until - System.nanoTime()) / 1_000_000 + 1));
    }

    private Future<Inquiry.Answers> catchUp(
            Renewal found, long foundAt, Duration patience, Function<Tx, Future<Boolean>> guard) {
        Duration gap = Duration.between(found.clock().aliveAt(), found.clock().now())
                .abs()
                .plusNanos(System.nanoTime() - foundAt);
        answered.clear();
        return database.session(ExecutorStore::all)
                .compose(groups -> inquiry.ask(everyExecutor(groups), gap.plus(OVERLAP), patience))
                .compose(answers -> moveIds(answers, found.clock().aliveAt(), gap)
                        .compose(moved -> mend(answers, guard))
                        .map(answers));
    }

    /** The database does not know those that registered in the time that it lacks, and a starting node knows no others. */
    private Collection<Executor> everyExecutor(Collection<ExecutorStore.GroupEntry> groups) {
        Map<String, Executor> byAddress = new HashMap<>();
        Stream.concat(
                        groups.stream()
                                .flatMap(group -> group.executors().stream())
                                .filter(entry -> !entry.replaced())
                                .map(ExecutorStore.Entry::executor),
                        executors.stream())
                .filter(executor -> executor.status() != Executor.Status.LEFT)
                .forEach(executor -> byAddress.put(executor.groupId() + " " + executor.address(), executor));
        return byAddress.values();
    }

    /**
     * A running node saw the sequence at its last renewal, so it knows all but the last moments. One that has just
     * started has only the executors' word, and for those that give none an estimate from the earlier rate.
     */
    private Future<?> moveIds(Inquiry.Answers answers, Instant knownUntil, Duration gap) {
        return database.session(tx -> (lease != null
                        ? Future.succeededFuture(lastRunId + LEAST_ID_MARGIN + 4 * mostIdsPerRenewal)
                        : answers.silent() > 0
                                ? RecoveryStore.estimateLastId(tx, knownUntil, gap)
                                : Future.succeededFuture(0L))
                .compose(reckoned -> RecoveryStore.moveIdsPast(tx, Math.max(reckoned, answers.highestId()))));
    }

    /** Runs are put back only if {@code guard} gives true. One that cannot be must not keep the cluster from firing. */
    private Future<Boolean> mend(Inquiry.Answers answers, Function<Tx, Future<Boolean>> guard) {
        return database.transaction(tx -> guard.apply(tx)
                        .compose(ours -> ours
                                ? new Replay(engine, tx, answers.runs()).run().map(true)
                                : Future.succeededFuture(false)))
                .recover(failure -> {
                    if (Outage.explains(failure)) {
                        return Future.failedFuture(failure);
                    }
                    LOG.error("What the executors lately ran could not be stored, so it may run again", failure);
                    return database.transaction(guard);
                })
                .onSuccess(done -> answered.addAll(answers.answered()));
    }

    private Future<?> askLatecomers() {
        List<Executor> unasked = executors.stream()
                .filter(executor -> Inquiry.remembers(executor) && !answered.contains(executor.id()))
                .filter(executor -> executor.status() == Executor.Status.UP)
                .toList();
        if (unasked.isEmpty()) {
            return Future.succeededFuture();
        }
        return inquiry.ask(unasked, Duration.ofDays(1), Inquiry.PATIENCE)
                .compose(answers -> database.session(tx -> RecoveryStore.moveIdsPast(tx, answers.highestId()))
                        .compose(moved -> mend(answers, RecoveryStore::isStillRestored)))
                .compose(mended -> vertx.timer(1000));
    }

    private static void report(Inquiry.Answers answers, boolean restored) {
        LOG.warn(
                "The database may have gone back in time. {} executors told of {} recent runs, which do not run again;"
                        + " {} could not tell",
                answers.answered().size(),
                answers.runs().size(),
                answers.silent());
        if (restored) {
            LOG.warn("{}, with `carillon cluster release`", RecoveryStore.RESTORED);
        }
    }
}
