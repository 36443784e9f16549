package io.carillon.core.cluster;

import java.time.Instant;
import java.util.List;

/**
 * The installation and its nodes.
 *
 * @param restored firing is held because the database was found to be restored
 * @param now the database's clock, less {@code clockAheadMs}
 * @param clockAheadMs how far that clock has jumped ahead, while it is not believed
 */
public record ClusterView(
        String zone,
        boolean held,
        boolean restored,
        Instant now,
        long clockAheadMs,
        List<Member> nodes,
        int unownedSlices) {
    public record Member(String id, String name, String url, Instant startedAt, boolean alive, List<Integer> slices) {}
}
