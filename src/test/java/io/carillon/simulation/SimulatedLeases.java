package io.carillon.simulation;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Slices;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The slice and node tables. Job {@code n} is alone in slice {@code n}. */
final class SimulatedLeases {
    static final long LEASE_MS = 3000;

    private static final class Slice {
        @Nullable
        SimulatedNode owner;

        HeldSlices.Grant grant;
        boolean sending;

        Slice(int id) {
            grant = new HeldSlices.Grant(id, 0, Instant.EPOCH);
        }
    }

    boolean held;
    Instant misfireBefore = Instant.EPOCH;

    private final World world;
    private final Map<Integer, Slice> slices = new TreeMap<>();
    private final Map<SimulatedNode, Long> leasedUntil = new LinkedHashMap<>();

    SimulatedLeases(World world) {
        this.world = world;
    }

    void addSlice(int id) {
        slices.put(id, new Slice(id));
    }

    /** Also evicts the nodes whose leases have run out, or that may have no session. Gives whether the node was still a member. */
    boolean renew(SimulatedNode node) {
        long now = world.time.millis();
        leasedUntil.entrySet().removeIf(lease -> {
            SimulatedNode peer = lease.getKey();
            boolean sessionless = lease.getValue() - LEASE_MS + 500 < now
                    && (peer.machine.isDead() || !peer.reachesDatabase())
                    && world.chance(0.3);
            if (!sessionless && lease.getValue() > now) {
                return false;
            }
            world.note(lease.getValue() > now ? "node evicted early" : "node evicted", peer);
            release(peer, HeldSlices.NONE, lease.getValue());
            return true;
        });
        return leasedUntil.put(node, now + LEASE_MS) != null;
    }

    void evictAll() {
        leasedUntil.keySet().forEach(node -> release(node, HeldSlices.NONE, world.time.millis()));
        leasedUntil.clear();
        slices.values().forEach(slice -> slice.grant = next(slice.grant, world.now()));
    }

    int share() {
        return (slices.size() - 1) / leasedUntil.size() + 1;
    }

    void release(SimulatedNode node, HeldSlices kept, long sentUntil) {
        for (Slice slice : slices.values()) {
            if (slice.owner == node && !kept.covers(slice.grant.slice())) {
                slice.owner = null;
                slice.grant =
                        next(slice.grant, slice.sending ? Instant.ofEpochMilli(sentUntil) : slice.grant.sentUntil());
            }
        }
    }

    HeldSlices claim(SimulatedNode node, int most) {
        List<HeldSlices.Grant> claimed = new ArrayList<>();
        for (Slice slice : slices.values()) {
            if (slice.owner == null && claimed.size() < most) {
                slice.owner = node;
                slice.sending = !held;
                claimed.add(slice.grant);
                world.note("slice claimed", node, slice.grant);
            }
        }
        return claimed.isEmpty() ? HeldSlices.NONE : HeldSlices.of(claimed.stream());
    }

    HeldSlices fence(HeldSlices believed) {
        return HeldSlices.of(
                believed.grants().values().stream().filter(grant -> grant.equals(slice(grant.slice()).grant)));
    }

    @Nullable
    SimulatedNode ownerOf(long jobId) {
        return slice(Slices.of(jobId)).owner;
    }

    private Slice slice(int id) {
        return Objects.requireNonNull(slices.get(id));
    }

    private static HeldSlices.Grant next(HeldSlices.Grant grant, Instant sentUntil) {
        return new HeldSlices.Grant(
                grant.slice(), grant.epoch() + 1, Collections.max(List.of(grant.sentUntil(), sentUntil)));
    }
}
