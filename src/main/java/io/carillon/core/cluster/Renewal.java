package io.carillon.core.cluster;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one try to renew a lease found. All times are by the database's own clock, believed or not.
 *
 * @param beat the node's counter after the renewal; null if it was not renewed
 * @param member whether the node has a row
 * @param continuous the clock has neither stepped nor run on for long since the last renewal of any node
 * @param restored firing is held because a restore was found
 * @param nodes those that have settled
 * @param settled this node joined long enough ago to have finished its start
 * @param owned how many slices the database says that this node has
 */
public record Renewal(
        @Nullable Long beat,
        boolean member,
        boolean continuous,
        Clock clock,
        Lineage lineage,
        boolean held,
        boolean restored,
        Instant misfireBefore,
        Instant backAt,
        List<Peer> peers,
        int nodes,
        boolean settled,
        int owned,
        int free,
        long lastRunId) {

    /** Another node. {@code longGone}: by the clock, which may be wrong, its lease ended a lease or more ago. */
    public record Peer(String id, long beat, boolean longGone) {}

    /**
     * The database's clock.
     *
     * @param aliveAt when a node last renewed
     * @param aheadMs how much of {@code now} is not believed
     * @param doubtedAt since when
     * @param agreed no node's own time of day is far behind it
     * @param lostMs the sum of the believed time's steps back
     */
    public record Clock(
            Instant now,
            Instant aliveAt,
            long aheadMs,
            @Nullable Instant doubtedAt,
            boolean agreed,
            long lostMs) {

        public Instant believed() {
            return now.minusMillis(aheadMs);
        }
    }

    /**
     * Whether this is the database that the nodes have been working on.
     *
     * @param pulse rises with the cluster's renewals
     * @param unclaimed no node of this release has run on it
     * @param copied it was made by a logical restore
     * @param branched it was promoted, or recovered to a point in time
     */
    public record Lineage(long pulse, boolean unclaimed, boolean copied, boolean branched) {
        /** Whether it may lack commits, for a node that has seen that pulse. */
        public boolean isSuspect(long seenPulse) {
            return unclaimed || copied || branched || pulse < seenPulse;
        }
    }
}
