package io.carillon.engine.signal;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.platform.bus.Address;
import java.util.List;
import java.util.Optional;

/** The addresses between the engine's verticles, in the order in which a fire passes them. */
public final class Signals {
    /** Lease to dispatch, ahead of the public message, so that dispatch never hears of a slice from the pre-read first. */
    public static final Address<Lease, Void> GRANTED = new Address<>("granted");

    /** Lease to dispatch. Answered once nothing more is sent for these slices. */
    public static final Address<HeldSlices, Void> YIELD = new Address<>("yield");

    /** To the lease: what is in memory for these slices may be wrong, so give them up and take them again. */
    public static final Address<HeldSlices, Void> RELOAD = new Address<>("reload");

    /** Pre-read to dispatch. Answered with the runs to withdraw; empty if the slices have gone and nothing was done. */
    public static final Address<Briefing, Optional<List<Long>>> BRIEF = new Address<>("brief");

    /** To the pre-read: the slices whose runs dispatch has been given. */
    public static final Address<Void, HeldSlices> ADOPTED = new Address<>("adopted");

    /** Pre-read to dispatch: how much more may be read into memory. */
    public static final Address<Void, Room> ROOM = new Address<>("room");

    /** Pre-read to dispatch: choose executors for runs that are about to be written. */
    public static final Address<LoadedRuns, LoadedRuns> ROUTE = new Address<>("route");

    /** Pre-read to dispatch: these rows are committed. */
    public static final Address<LoadedRuns, Void> STORED = new Address<>("stored");

    /** Dispatch to ring. */
    public static final Address<List<Alarm>, Void> ARM = new Address<>("arm");

    /** Ring to dispatch: these runs are due, in this order. */
    public static final Address<List<Alarm>, Void> RELEASE = new Address<>("release");

    /** Dispatch to the trigger verticles. Answered with one receipt for each request made. */
    public static final Address<Delivery, List<Receipt>> SEND_FAST = new Address<>("send-fast");

    public static final Address<Delivery, List<Receipt>> SEND_SLOW = new Address<>("send-slow");

    /** Results to dispatch. Answered once a burst that is going out has gone, so that storing takes no core from it. */
    public static final Address<Void, Void> LULL = new Address<>("lull");

    private Signals() {}
}
