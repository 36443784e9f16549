package io.carillon.core.job;

/** How a run's executor is chosen from the group's live ones. */
public enum Route {
    FIRST,
    LAST,
    ROUND_ROBIN,
    RANDOM,
    CONSISTENT_HASH,
    LFU,
    LRU,
    FAILOVER,
    BUSYOVER,
    BROADCAST;

    /** Whether executors are asked, at the instant, before one is chosen. */
    public boolean probes() {
        return this == FAILOVER || this == BUSYOVER;
    }
}
