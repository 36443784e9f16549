package io.carillon.engine.lease;

import io.carillon.core.cluster.LeaseStore;
import io.carillon.core.cluster.Renewal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes whose counters stand still, by this node's monotonic clock. Time in which this node could not renew
 * either hardly counts, so after a pause of the database every node has its chance, and none is evicted.
 */
final class PeerWatch {
    /** Longer than a node trusts its lease, and short enough that six renewals of half a second reach it. */
    private static final long SILENCE = LeaseStore.LEASE.minusMillis(80).toNanos();

    private static final long MOST_PER_RENEWAL = Duration.ofSeconds(1).toNanos();

    /** Just under the time between two renewals. */
    private static final long MISSED_RENEWAL = Duration.ofMillis(400).toNanos();

    private record Watched(long beat, long silence, long countedUntil) {}

    private @Nullable Map<String, Watched> watched;
    private long lastAskedAt;

    /** Since when this node's own renewals have had no gap. After one, the others may still be connecting again. */
    private long steadySince;

    /**
     * Takes in a renewal that succeeded. A node that has just started takes the clock's word for those long gone, rather
     * than wait out their leases; if that is wrong, their slices' new epochs and {@code sent_until} still keep runs single.
     */
    List<LeaseStore.Silent> silent(List<Renewal.Peer> peers, long askedAt, long answeredAt) {
        if (watched == null || answeredAt - lastAskedAt > MOST_PER_RENEWAL) {
            steadySince = answeredAt;
        }
        lastAskedAt = askedAt;
        long noticed = askedAt - steadySince >= SILENCE ? MISSED_RENEWAL : SILENCE;
        Map<String, Watched> current = new HashMap<>();
        List<LeaseStore.Silent> silent = new ArrayList<>();
        for (Renewal.Peer peer : peers) {
            Watched before = watched == null ? null : watched.get(peer.id());
            Watched now = before == null || before.beat() != peer.beat()
                    ? new Watched(peer.beat(), watched == null && peer.longGone() ? SILENCE : 0, answeredAt)
                    : new Watched(
                            peer.beat(),
                            before.silence() + Math.min(MOST_PER_RENEWAL, askedAt - before.countedUntil()),
                            askedAt);
            current.put(peer.id(), now);
            if (now.silence() >= noticed) {
                silent.add(new LeaseStore.Silent(peer.id(), peer.beat(), now.silence() >= SILENCE));
            }
        }
        watched = current;
        return silent;
    }
}
