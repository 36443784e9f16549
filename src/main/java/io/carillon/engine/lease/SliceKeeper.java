package io.carillon.engine.lease;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.LeaseStore;
import io.carillon.core.cluster.Renewal;
import io.carillon.core.cluster.Slices;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node's slices at its fair share, and tells the node what it holds. */
final class SliceKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(SliceKeeper.class);

    private final EngineContext engine;
    private final ClusterClock clock;
    private final Notices notices;
    private final SerialTask balancing = new SerialTask("Sharing out the slices", this::balance);

    /** Apart from the balancing, which may be waiting for a lock that the silent node holds. */
    private final SerialTask evicting = new SerialTask("Evicting silent nodes", this::evict);

    private List<LeaseStore.Silent> silent = List.of();
    private volatile Lease lease = Lease.none();
    private @Nullable Renewal cluster;
    private HeldSlices held = HeldSlices.NONE;
    private HeldSlices doubted = HeldSlices.NONE;
    private long validUntil = lease.validUntil();
    private boolean leaving;

    /** The state of the cluster when the slices were taken. Their runs were judged by it, so a change reloads them. */
    private Rules rules = new Rules(false, Instant.EPOCH);

    private record Rules(boolean held, Instant misfireBefore) {}

    SliceKeeper(EngineContext engine, ClusterClock clock, Notices notices) {
        this.clock = clock;
        this.engine = engine;
        this.notices = notices;
    }

    Lease lease() {
        return lease;
    }

    void renewed(Renewal renewal, List<LeaseStore.Silent> silentPeers, long until) {
        silent = silentPeers;
        evicting.wake();
        cluster = renewal;
        validUntil = until;
        publish();
        balancing.wake();
    }

    /** The next renewal does the reloading, which spaces out the tries if the cause persists. */
    void reload(HeldSlices slices) {
        doubted = doubted.plus(slices.and(held));
    }

    void lapse() {
        held = HeldSlices.NONE;
        validUntil = System.nanoTime();
        publish();
    }

    Future<Void> leave() {
        leaving = true;
        evicting.stop();
        return balancing.pass().andThen(left -> balancing.stop());
    }

    private Future<?> balance() {
        Renewal seen = cluster;
        if (seen == null) {
            return Future.succeededFuture();
        }
        if (leaving) {
            // One notice for both: told of free slices first, the others would still count this node, and take them in
            // two steps.
            return giveUp(held)
                    .compose(stopped -> engine.database()
                            .session(tx -> release(tx).compose(released -> LeaseStore.leave(tx, notices.nodeId()))));
        }
        if (!lease.isValid()) {
            return Future.succeededFuture();
        }
        Rules current = new Rules(seen.held(), seen.misfireBefore());
        // A node that is still starting would make its slices late, so it takes none while a settled one can.
        int share = seen.settled() || seen.nodes() == 0
                ? Math.floorDiv(Slices.COUNT - 1, Math.max(1, seen.nodes())) + 1
                : held.size();
        HeldSlices sound = current.equals(rules) ? held.minus(doubted) : HeldSlices.NONE;
        HeldSlices surplus = held.minus(
                sound.size() <= share
                        ? sound
                        : HeldSlices.of(sound.grants().values().stream().limit(share)));
        // The database may know of slices that this node does not: those of a claim whose reply was lost.
        boolean release = !surplus.isEmpty() || seen.owned() != held.size();
        return giveUp(surplus)
                .compose(stopped -> release ? engine.database().session(this::release) : Future.succeededFuture())
                .compose(released -> (release || seen.free() > 0) && held.size() < share
                        ? claim(share - held.size(), current)
                        : Future.succeededFuture());
    }

    private Future<Void> giveUp(HeldSlices slices) {
        if (slices.isEmpty()) {
            return Future.succeededFuture();
        }
        return engine.bus().ask(Signals.YIELD, slices).onSuccess(stopped -> {
            held = held.minus(slices);
            publish();
        });
    }

    private Future<?> release(Tx tx) {
        return ClusterStore.release(tx, notices.nodeId(), held, clock.latest());
    }

    private Future<?> evict() {
        List<LeaseStore.Silent> nodes = silent;
        if (nodes.isEmpty()) {
            return Future.succeededFuture();
        }
        return engine.database()
                .session(tx -> LeaseStore.evict(tx, nodes))
                .onSuccess(evicted -> evicted.forEach(node -> LOG.warn(
                        "Node {} {}; its jobs move to the other nodes",
                        node.name(),
                        node.hadSessions() ? "let its lease run out" : "has left the database")));
    }

    private Future<?> claim(int count, Rules current) {
        return engine.database()
                .session(tx -> ClusterStore.claim(tx, notices.nodeId(), count, !current.held()))
                .onSuccess(claimed -> {
                    rules = current;
                    held = held.plus(claimed);
                    publish();
                });
    }

    /** A hold takes effect at once; its release only with slices that were taken for sending. */
    private void publish() {
        Renewal seen = cluster;
        if (seen != null) {
            lease = new Lease(
                    held,
                    validUntil,
                    seen.held() || rules.held(),
                    rules.misfireBefore(),
                    seen.backAt().minusMillis(seen.clock().aheadMs()),
                    seen.clock().lostMs());
            notices.own(held::covers);
            engine.bus().publish(Signals.GRANTED, lease);
            engine.bus().publish(EngineAddresses.LEASE, lease);
        }
    }
}
