package io.carillon.core.cluster;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The slices that a node holds. A slice that is given up and taken again has a new epoch, and counts as another. */
public record HeldSlices(Map<Integer, Grant> grants) {
    public static final HeldSlices NONE = new HeldSlices(Map.of());

    /** No earlier owner sent a run of this slice that was due after {@code sentUntil}. */
    public record Grant(int slice, long epoch, Instant sentUntil) {}

    public static HeldSlices of(Stream<Grant> grants) {
        return new HeldSlices(grants.collect(Collectors.toUnmodifiableMap(Grant::slice, grant -> grant)));
    }

    public @Nullable Grant grantOf(long jobId) {
        return grants.get(Slices.of(jobId));
    }

    /** Work that one node does for the whole cluster falls to whichever has the first slice. */
    public boolean leads() {
        return covers(0);
    }

    public boolean covers(long jobId) {
        return grantOf(jobId) != null;
    }

    public boolean isEmpty() {
        return grants.isEmpty();
    }

    public int size() {
        return grants.size();
    }

    /**
     * Those whose former owner was evicted before its lease had ended, and has it still. It may yet send runs that were
     * written ahead, so none of them can be withdrawn. A {@code sentUntil} that is further ahead than any lease comes
     * from before a step back of the clock.
     */
    public HeldSlices stillLeasedAt(Instant now) {
        Instant furthest = now.plus(LeaseStore.LEASE).plusSeconds(1);
        return of(grants.values().stream()
                .filter(grant ->
                        grant.sentUntil().isAfter(now) && grant.sentUntil().isBefore(furthest)));
    }

    /** The grants that both have. */
    public HeldSlices and(HeldSlices other) {
        return isEmpty() || equals(other) ? this : of(grants.values().stream().filter(other::has));
    }

    public HeldSlices only(IntPredicate slices) {
        return of(grants.values().stream().filter(grant -> slices.test(grant.slice())));
    }

    public HeldSlices minus(HeldSlices other) {
        if (other.isEmpty()) {
            return this;
        }
        return equals(other) ? NONE : of(grants.values().stream().filter(grant -> !other.has(grant)));
    }

    /** Where both have a slice, the other's grant counts. */
    public HeldSlices plus(HeldSlices other) {
        Map<Integer, Grant> all = new HashMap<>(grants);
        all.putAll(other.grants);
        return new HeldSlices(Map.copyOf(all));
    }

    private boolean has(Grant grant) {
        return grant.equals(grants.get(grant.slice()));
    }
}
