package io.carillon.engine.lease;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Slices;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.db.Notices;
import io.vertx.core.Future;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node's slices at its fair share, and tells the node what it holds. */
final class SliceKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(SliceKeeper.class);

    private final EngineContext shared;
    private final Notices notices;
    private final SerialTask balancing = new SerialTask("Sharing out the slices", this::balance);
    private volatile Lease lease = Lease.none();
    private ClusterStore.@Nullable Renewal cluster;
    private HeldSlices tenure = HeldSlices.NONE;
    private HeldSlices doubted = HeldSlices.NONE;
    private long validUntil = lease.validUntil();
    private boolean leaving;

    /** The state of the cluster when the slices were taken. Their runs were judged by it, so a change reloads them. */
    private Rules rules = new Rules(false, Instant.EPOCH);

    private record Rules(boolean held, Instant misfireBefore) {}

    SliceKeeper(EngineContext shared, Notices notices) {
        this.shared = shared;
        this.notices = notices;
    }

    Lease lease() {
        return lease;
    }

    void renewed(ClusterStore.Renewal renewal, long until) {
        cluster = renewal;
        validUntil = until;
        publish();
        balancing.wake();
    }

    /** The next renewal does the reloading, which spaces out the tries if the cause persists. */
    void reload(HeldSlices slices) {
        doubted = doubted.plus(slices.and(tenure));
    }

    void lapse() {
        tenure = HeldSlices.NONE;
        validUntil = System.nanoTime();
        publish();
    }

    Future<Void> leave() {
        leaving = true;
        return balancing.pass().andThen(left -> balancing.stop());
    }

    private Future<?> balance() {
        ClusterStore.Renewal seen = cluster;
        if (seen == null) {
            return Future.succeededFuture();
        }
        if (leaving) {
            return giveUp(tenure)
                    .compose(stopped -> shared.database().transaction(tx -> ClusterStore.leave(tx, notices.nodeId())));
        }
        if (!lease.isValid()) {
            return Future.succeededFuture();
        }
        Rules current = new Rules(seen.held(), seen.misfireBefore());
        // A node that is still starting would make its slices late, so it takes none while a settled one can.
        int share = seen.settled() || seen.nodes() == 0
                ? Math.floorDiv(Slices.COUNT - 1, Math.max(1, seen.nodes())) + 1
                : tenure.size();
        HeldSlices sound = current.equals(rules) ? tenure.minus(doubted) : HeldSlices.NONE;
        HeldSlices surplus = tenure.minus(
                sound.size() <= share
                        ? sound
                        : HeldSlices.of(sound.grants().values().stream().limit(share)));
        // The database may know of slices that this node does not: those of a claim whose reply was lost.
        boolean release = !surplus.isEmpty() || seen.owned() != tenure.size();
        return giveUp(surplus)
                .compose(stopped -> release
                        ? shared.database().session(tx -> ClusterStore.release(tx, notices.nodeId(), tenure))
                        : Future.succeededFuture())
                .compose(released -> seen.expired() ? evict() : Future.succeededFuture())
                .compose(evicted -> (release || seen.free() > 0) && tenure.size() < share
                        ? claim(share - tenure.size(), current)
                        : Future.succeededFuture());
    }

    private Future<Void> giveUp(HeldSlices slices) {
        if (slices.isEmpty()) {
            return Future.succeededFuture();
        }
        return shared.bus().ask(Signals.YIELD, slices).onSuccess(stopped -> {
            tenure = tenure.minus(slices);
            publish();
        });
    }

    private Future<?> evict() {
        return shared.database()
                .transaction(ClusterStore::evictExpired)
                .onSuccess(names -> names.forEach(
                        name -> LOG.warn("The lease of node {} ran out; its jobs move to the other nodes", name)));
    }

    private Future<?> claim(int count, Rules current) {
        return shared.database()
                .session(tx -> ClusterStore.claim(tx, notices.nodeId(), count, !current.held()))
                .onSuccess(claimed -> {
                    rules = current;
                    tenure = tenure.plus(claimed);
                    publish();
                });
    }

    /** A hold takes effect at once; its release only with slices that were taken for sending. */
    private void publish() {
        ClusterStore.Renewal seen = cluster;
        if (seen != null) {
            lease = new Lease(tenure, validUntil, seen.held() || rules.held(), rules.misfireBefore(), seen.backAt());
            notices.own(tenure::covers);
            shared.bus().publish(Signals.GRANTED, lease);
            shared.bus().publish(EngineAddresses.LEASE, lease);
        }
    }
}
