package io.carillon.engine.lease;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.pgclient.PgConnection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews the node's lease on a connection of its own, and joins the cluster again whenever the lease has run out. */
public final class LeaseVerticle extends VerticleBase {
    /** What the node says of itself, and how late an outage may leave an instant without a misfire. */
    public record Terms(String name, String url, Duration misfireThreshold) {}

    private static final Duration LEASE = Duration.ofSeconds(3);
    private static final Duration SAFETY_MARGIN = Duration.ofMillis(100);
    private static final Duration DEADLINE = Duration.ofSeconds(3);
    private static final long RENEW_EVERY_MS = 500;
    private static final Logger LOG = LoggerFactory.getLogger(LeaseVerticle.class);

    private final EngineContext shared;
    private final ClusterClock clock;
    private final Notices notices;
    private final Connector connection;
    private final Terms terms;
    private final Runnable resetPools;
    private final SliceKeeper slices;
    private final SerialTask renewing = new SerialTask("Renewing the node's lease", this::renew);
    private @Nullable Database database;
    private @Nullable Future<PgConnection> subscriber;
    private boolean member;
    private boolean stopping;

    public LeaseVerticle(
            EngineContext shared,
            ClusterClock clock,
            Notices notices,
            Connector connection,
            Terms terms,
            Runnable resetPools) {
        this.shared = shared;
        this.clock = clock;
        this.notices = notices;
        this.connection = connection;
        this.terms = terms;
        this.resetPools = resetPools;
        slices = new SliceKeeper(shared, notices);
    }

    @Override
    public Future<?> start() {
        database = new Database(vertx, connection, notices, 1, DEADLINE);
        shared.bus().on(Signals.RELOAD, slices::reload);
        shared.bus().on(Topic.CLUSTER.address(), ids -> renewing.wake());
        vertx.setPeriodic(RENEW_EVERY_MS, id -> renewing.wake());
        return renewing.pass();
    }

    @Override
    public Future<?> stop() {
        stopping = true;
        return slices.leave()
                .timeout(LEASE.toMillis(), TimeUnit.MILLISECONDS)
                .onFailure(failure -> LOG.warn(
                        "The slices were not handed over, and move when the lease ends: {}", failure.toString()))
                .otherwiseEmpty()
                .andThen(left -> {
                    renewing.stop();
                    stopListening();
                })
                .eventually(database()::close);
    }

    /** May be called from any thread. */
    public boolean isValid() {
        return slices.lease().isValid();
    }

    private Future<?> renew() {
        return extend().compose(renewed -> renewed || stopping ? Future.succeededFuture() : join())
                .onFailure(failure -> {
                    if (!isValid()) {
                        lapse();
                    }
                });
    }

    private Future<Boolean> extend() {
        long askedAt = System.nanoTime();
        Duration outage = Collections.max(List.of(LEASE, terms.misfireThreshold()));
        return database()
                .session(tx -> ClusterStore.renew(tx, notices.nodeId(), LEASE, outage, terms.misfireThreshold()))
                .map(found -> {
                    found.ifPresent(renewal -> {
                        clock.observe(renewal.now(), askedAt);
                        member = true;
                        listen();
                        slices.renewed(
                                renewal, askedAt + LEASE.minus(SAFETY_MARGIN).toNanos());
                    });
                    return found.isPresent();
                });
    }

    /** The eviction includes this node's own expired row, with whatever sessions it left behind. */
    private Future<?> join() {
        lapse();
        return database()
                .transaction(tx -> ClusterStore.evictExpired(tx)
                        .compose(evicted -> ClusterStore.join(tx, notices.nodeId(), terms.name(), terms.url(), LEASE)))
                .compose(joined -> extend());
    }

    private void lapse() {
        if (member) {
            LOG.warn("This node's lease ran out; it fires nothing until it has a new one");
            member = false;
            slices.lapse();
            stopListening();
            resetPools.run();
        }
    }

    private void listen() {
        if (subscriber == null || subscriber.failed()) {
            subscriber =
                    notices.listen(vertx, connection).onSuccess(open -> open.closeHandler(closed -> subscriber = null));
        }
    }

    private void stopListening() {
        if (subscriber != null) {
            subscriber.onSuccess(PgConnection::close);
            subscriber = null;
        }
    }

    private Database database() {
        return Objects.requireNonNull(database);
    }
}
