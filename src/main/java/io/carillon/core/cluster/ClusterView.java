package io.carillon.core.cluster;

import java.time.Instant;
import java.util.List;

/** The installation and its nodes. {@code now} is the database's clock. */
public record ClusterView(String zone, boolean held, Instant now, List<Member> nodes, int unownedSlices) {
    public record Member(String id, String name, String url, Instant startedAt, boolean alive, List<Integer> slices) {}
}
