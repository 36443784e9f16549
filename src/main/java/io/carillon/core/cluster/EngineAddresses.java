package io.carillon.core.cluster;

import io.carillon.platform.bus.Address;
import io.carillon.platform.bus.Overloaded;
import java.time.Duration;
import java.util.Optional;

/** Where the rest of a node meets the engine. */
public final class EngineAddresses {
    /** Published at every renewal of the node's lease and every change of its slices. */
    public static final Address<Lease, Void> LEASE = new Address<>("lease");

    /** Published twice a second. */
    public static final Address<Readiness, Void> READINESS = new Address<>("readiness");

    /** Published about once a second. */
    public static final Address<Membership, Void> MEMBERSHIP = new Address<>("membership");

    /** Answered once stored, with a warning for the executor's operator if there is one. */
    public static final Address<Heartbeat, Optional<String>> HEARTBEAT = new Address<>("heartbeat");

    /** Answered once stored; fails with {@link Overloaded} if too much waits to be stored. */
    public static final Address<Results, Void> RESULTS = new Address<>("results");

    /** Published after each pass of the pre-read, with how long it took. */
    public static final Address<Duration, Void> PRE_READ_TIME = new Address<>("pre-read-time");

    /** Published once a second. */
    public static final Address<Backlog, Void> BACKLOG = new Address<>("backlog");

    private EngineAddresses() {}
}
