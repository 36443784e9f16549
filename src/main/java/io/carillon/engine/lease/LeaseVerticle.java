package io.carillon.engine.lease;

import io.carillon.core.cluster.ClockStore;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.LeaseStore;
import io.carillon.core.cluster.Readiness;
import io.carillon.core.cluster.Renewal;
import io.carillon.engine.EngineSettings;
import io.carillon.engine.recovery.Recovery;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.pgclient.PgConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Renews the node's lease on a connection of its own. When a renewal is refused it mends the cause first: a database that
 * has gone back, a break in its clock, or this node's eviction.
 */
public final class LeaseVerticle extends VerticleBase {
    private static final Duration SAFETY_MARGIN = Duration.ofMillis(100);
    private static final Duration DEADLINE = Duration.ofSeconds(3);
    private static final Duration STUCK_AFTER = Duration.ofMillis(1500);

    /** A statement may wait for the locks of several transactions, which at a distance take many round trips each. */
    private static final int STUCK_AFTER_ROUND_TRIPS = 60;

    private static final Duration LONGEST_ROUND_TRIP = Duration.ofMillis(100);
    private static final long RENEW_EVERY_MS = 500;

    /** Each cause of a refusal takes one try to mend. */
    private static final int TRIES = 5;

    private static final Logger LOG = LoggerFactory.getLogger(LeaseVerticle.class);

    private final EngineContext engine;
    private final ClusterClock clock;
    private final Notices notices;
    private final Connector connector;
    private final EngineSettings settings;
    private final List<Database> pools;
    private final SliceKeeper slices;
    private final PeerWatch peers = new PeerWatch();
    private final SerialTask renewing = new SerialTask("Renewing the node's lease", () -> renew(TRIES));
    private final SerialTask believing = new SerialTask("Accepting the database's clock", this::believe);
    private @Nullable Database database;
    private @Nullable Recovery recovery;
    private @Nullable Future<PgConnection> listening;
    private volatile long seenPulse;
    private long beat;
    private long roundTripNanos;
    private boolean member;

    /** By {@link System#nanoTime}, while the node is without the lease that it had. */
    private @Nullable Long lapsedAt;

    private boolean stopping;

    /** {@code pools} are all those of the node. They follow its clock, and are dropped when its lease runs out. */
    public LeaseVerticle(
            EngineContext engine,
            ClusterClock clock,
            Notices notices,
            Connector connector,
            EngineSettings settings,
            List<Database> pools) {
        this.engine = engine;
        this.clock = clock;
        this.notices = notices;
        this.connector = connector;
        this.settings = settings;
        this.pools = pools;
        slices = new SliceKeeper(engine, clock, notices);
    }

    /** Ends with the first lease, so that the node takes no request on a database that is still to be checked. */
    @Override
    public Future<?> start() {
        database = new Database(vertx, connector, notices, 1, DEADLINE);
        recovery = new Recovery(vertx, engine, connector, notices, settings.executorTrust());
        engine.bus().on(Signals.RELOAD, slices::reload);
        engine.bus().on(Topic.CLUSTER.address(), ids -> renewing.wake());
        vertx.setPeriodic(RENEW_EVERY_MS, id -> {
            renewing.wake();
            engine.bus().publish(EngineAddresses.READINESS, readiness());
        });
        return firstLease(TRIES)
                .onSuccess(leased ->
                        pools.forEach(pool -> pool.follow(clock, () -> LeaseStore.requireKnownDatabase(seenPulse))));
    }

    @Override
    public Future<?> stop() {
        stopping = true;
        return slices.leave()
                .timeout(LeaseStore.LEASE.toMillis(), TimeUnit.MILLISECONDS)
                .onFailure(failure -> LOG.warn(
                        "The slices were not handed over, and move when the lease ends: {}", failure.toString()))
                .otherwiseEmpty()
                .andThen(left -> {
                    renewing.stop();
                    believing.stop();
                    stopListening();
                })
                .eventually(recovery()::close)
                .eventually(database()::close);
    }

    /** May be called from any thread. */
    public Readiness readiness() {
        Lease lease = slices.lease();
        Phrase problem = !lease.isValid()
                ? Phrase.of("cluster.noLease")
                : engine.database().stall().isPresent() ? Phrase.of("cluster.stalled") : null;
        return new Readiness(problem, lease.held());
    }

    private Future<Void> firstLease(int tries) {
        return renewing.pass()
                .transform(passed -> passed.failed() && tries == 1
                        ? Future.failedFuture(passed.cause())
                        : member
                                ? Future.succeededFuture()
                                : vertx.timer(RENEW_EVERY_MS)
                                        .compose(waited -> firstLease(passed.failed() ? tries - 1 : tries)));
    }

    private Future<Void> renew(int tries) {
        long askedAt = System.nanoTime();
        return database()
                .session(tx -> LeaseStore.renew(tx, notices.nodeId(), seenPulse, outage(), Instant.now()))
                .compose(found -> {
                    if (found.beat() != null) {
                        renewed(found, askedAt);
                        return Future.<Void>succeededFuture();
                    }
                    return stopping || tries == 1
                            ? Future.succeededFuture()
                            : mend(found).compose(mended -> mended ? renew(tries - 1) : Future.succeededFuture());
                })
                .onFailure(failure -> {
                    if (!slices.lease().isValid()) {
                        lapse();
                    }
                });
    }

    /** Gives whether to try again at once. */
    private Future<Boolean> mend(Renewal found) {
        if (found.lineage().isSuspect(seenPulse)) {
            lapse();
            dropConnections();
            return recovery().takeOn(found, seenPulse);
        }
        if (!found.continuous()) {
            ClockStore.Resumption next =
                    ClockRules.judge(found.clock(), clock.isSet() ? clock.instant() : null, Instant.now(), outage());
            return database()
                    .transaction(tx -> ClockStore.resume(tx, found.clock(), next, settings.misfireThreshold()))
                    .onSuccess(resumed -> {
                        if (resumed) {
                            report(next);
                        }
                    })
                    .map(true);
        }
        lapse();
        dropConnections();
        return database()
                .session(tx -> LeaseStore.join(tx, notices.nodeId(), settings.nodeName(), settings.url(), ++beat))
                .map(true);
    }

    private void renewed(Renewal renewal, long askedAt) {
        beat = Objects.requireNonNull(renewal.beat());
        seenPulse = renewal.lineage().pulse();
        clock.observe(renewal.clock().believed(), askedAt);
        if (ClockRules.endsDoubt(renewal.clock())) {
            believing.wake();
        }
        Long since = lapsedAt;
        if (since != null) {
            lapsedAt = null;
            resume(since);
        }
        roundTripNanos = Math.min(LONGEST_ROUND_TRIP.toNanos(), System.nanoTime() - askedAt);
        member = true;
        listen();
        slices.renewed(
                renewal,
                peers.silent(renewal.peers(), askedAt, System.nanoTime()),
                askedAt + LeaseStore.LEASE.minus(SAFETY_MARGIN).toNanos());
        recovery().renewed(renewal, slices.lease());
    }

    /**
     * After a mere pause of the database the engine's connections are sound, and at a distance it would take seconds to
     * log in and prepare their statements again. Stale sessions are ended only now that the standby is known to confirm
     * commits: ending a session that waits for it would show a commit that may yet be lost.
     */
    private void resume(long since) {
        LOG.info("This node has a lease again");
        // Another node may have mended a database that went back, and this one would not know.
        engine.bus().publish(Topic.WENT_BACK.address(), List.of());
        pools.forEach(Database::forgetStalls);
        engine.database()
                .resetIfStuck(STUCK_AFTER.plusNanos(STUCK_AFTER_ROUND_TRIPS * roundTripNanos))
                .compose(dropped -> database()
                        .session(tx -> LeaseStore.endStaleSessions(
                                tx, notices.nodeId(), Duration.ofNanos(System.nanoTime() - since), dropped)))
                .onFailure(failure -> LOG.debug("Stale sessions are left to their own timeouts", failure));
    }

    private static void report(ClockStore.Resumption next) {
        if (next.jumped()) {
            LOG.warn("{}. `carillon cluster confirm-clock` confirms it", ClockStore.jump(next.aheadMs()));
        } else if (next.lostMs() > 1000) {
            LOG.warn("The database's clock stepped back by {} s; scheduling follows it", next.lostMs() / 1000);
        }
    }

    private Future<?> believe() {
        return engine.database()
                .transaction(tx -> ClockStore.believe(tx, settings.misfireThreshold()))
                .onSuccess(believed -> LOG.info("The database's clock is believed again"));
    }

    private void lapse() {
        if (member) {
            LOG.warn("This node's lease ran out; it fires nothing until it has a new one");
            member = false;
            lapsedAt = System.nanoTime();
            slices.lapse();
            stopListening();
            pools.stream().filter(pool -> !pool.equals(engine.database())).forEach(Database::reset);
        }
    }

    /** They may lead to an old primary. A node that is starting has none such, and work on them that must not fail. */
    private void dropConnections() {
        if (lapsedAt != null) {
            engine.database().reset();
        }
    }

    private void listen() {
        if (listening == null || listening.failed()) {
            Future<PgConnection> opening = notices.listen(vertx, connector);
            listening = opening;
            opening.onSuccess(connection -> connection.closeHandler(closed -> {
                if (opening.equals(listening)) {
                    listening = null;
                }
            }));
        }
    }

    private void stopListening() {
        if (listening != null) {
            listening.onSuccess(PgConnection::close);
            listening = null;
        }
    }

    private Duration outage() {
        return Collections.max(List.of(LeaseStore.LEASE, settings.misfireThreshold()));
    }

    private Database database() {
        return Objects.requireNonNull(database);
    }

    private Recovery recovery() {
        return Objects.requireNonNull(recovery);
    }
}
