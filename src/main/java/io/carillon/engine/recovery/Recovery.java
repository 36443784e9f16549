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
import java.util.function.Supplier;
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

    /** How long a node leaves the work to one that began it first, and may have frozen since. */
    private static final Duration TURN = Duration.ofSeconds(6);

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

    /** Gives false if it is too soon. Nodes take turns, which only saves work: the first to commit has done it for all. */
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
        answered.clear();
        return moveIdsPastSeen()
                .compose(moved -> database.transactionOnce(tx -> RecoveryStore.takeTurn(tx, TURN))
                        .otherwiseEmpty())
                .compose(turn -> database.transaction(tx -> RecoveryStore.isYetToTakeOn(tx, lineage)))
                .compose(open -> open
                        ? catchUpTwice(found, foundAt, tx -> RecoveryStore.takeOn(tx, lineage, seenPulse, restored))
                                .onSuccess(Recovery::report)
                        : Future.succeededFuture())
                .eventually(() -> database.session(RecoveryStore::endTurn))
                .onSuccess(done -> {
                    if (restored) {
                        LOG.warn("{}, with `carillon cluster release`", RecoveryStore.RESTORED);
                    }
                })
                .map(true);
    }

    public Future<Void> close() {
        askingLatecomers.stop();
        return database.close();
    }

    /**
     * While the other nodes' leases run out it puts back what has run so far. If that is complete, only those moments are
     * left to ask about once nothing more can be sent, and as much longer as a question may take to be answered.
     */
    private Future<Inquiry.Answers> catchUpTwice(Renewal found, long foundAt, Function<Tx, Future<Boolean>> takeOn) {
        long firstAt = System.nanoTime();
        long until = lease == null ? firstAt : lease.validUntil() + OTHERS_LEASES.toNanos();
        Instant aliveAt = found.clock().aliveAt();
        Supplier<Duration> gap =
                () -> Duration.between(aliveAt, found.clock().now()).abs().plusNanos(System.nanoTime() - foundAt);
        Future<?> first = until - firstAt <= 0
                ? Future.succeededFuture()
                : ask(all -> gap.get().plus(OVERLAP), Duration.ofNanos((until - firstAt) / 2))
                        .compose(answers -> putBack(answers, tx -> RecoveryStore.isYetToTakeOn(tx, found.lineage()))
                                .onSuccess(stored -> answered.addAll(answers.answered()))
                                .otherwiseEmpty())
                        .compose(told -> vertx.timer(Math.max(0, until - System.nanoTime()) / 1_000_000 + 1));
        return first.compose(waited -> ask(
                        all -> areAllAnswered(all)
                                ? Inquiry.PATIENCE.plusNanos(System.nanoTime() - firstAt)
                                : gap.get().plus(OVERLAP),
                        Inquiry.PATIENCE))
                .compose(answers -> moveIdsPastSilent(answers, aliveAt, gap.get())
                        .compose(moved -> mend(answers, takeOn))
                        .map(answers));
    }

    private boolean areAllAnswered(Collection<Executor> asked) {
        return asked.stream().filter(Inquiry::remembers).map(Executor::id).allMatch(answered::contains);
    }

    private Future<Inquiry.Answers> ask(Function<Collection<Executor>, Duration> within, Duration patience) {
        return database.session(ExecutorStore::all)
                .map(this::everyExecutor)
                .compose(all -> inquiry.ask(all, within.apply(all), patience));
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

    /** A running node saw the sequence at its last renewal, so it knows all but the last moments. */
    private Future<?> moveIdsPastSeen() {
        return lease == null
                ? Future.succeededFuture()
                : database.session(
                        tx -> RecoveryStore.moveIdsPast(tx, lastRunId + LEAST_ID_MARGIN + 4 * mostIdsPerRenewal));
    }

    /** A node that has just started has only the executors' word, and for those that give none an estimate from the earlier rate. */
    private Future<?> moveIdsPastSilent(Inquiry.Answers answers, Instant knownUntil, Duration gap) {
        return lease != null || answers.silent() == 0
                ? Future.succeededFuture()
                : database.session(tx -> RecoveryStore.estimateLastId(tx, knownUntil, gap)
                        .compose(estimate -> RecoveryStore.moveIdsPast(tx, estimate)));
    }

    /** A run that cannot be put back must not keep the cluster from firing. */
    private Future<Boolean> mend(Inquiry.Answers answers, Function<Tx, Future<Boolean>> guard) {
        return putBack(answers, guard)
                .recover(failure -> {
                    if (Outage.explains(failure)) {
                        return Future.failedFuture(failure);
                    }
                    LOG.error("What the executors lately ran could not be stored, so it may run again", failure);
                    return database.transaction(guard);
                })
                .onSuccess(done -> answered.addAll(answers.answered()));
    }

    /** Runs are put back only if {@code guard} gives true. */
    private Future<Boolean> putBack(Inquiry.Answers answers, Function<Tx, Future<Boolean>> guard) {
        return database.session(tx -> RecoveryStore.moveIdsPast(tx, answers.highestId()))
                .compose(moved -> database.transaction(tx -> guard.apply(tx)
                        .compose(ours -> ours
                                ? new Replay(engine, tx, answers.runs()).run().map(true)
                                : Future.succeededFuture(false))));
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
                .compose(answers -> mend(answers, RecoveryStore::isStillRestored))
                .compose(mended -> vertx.timer(1000));
    }

    private static void report(Inquiry.Answers answers) {
        LOG.warn(
                "The database may have gone back in time. {} executors told of their recent runs, which do not run again;"
                        + " {} could not tell",
                answers.answered().size(),
                answers.silent());
    }
}
