package io.carillon.platform.bus;

import java.util.List;

/**
 * What a committed transaction tells the nodes. A notice only saves waiting: whoever listens also polls, because a
 * notice from another node can be lost.
 */
public enum Topic {
    /** These runs are in history, and no attempt follows them. */
    RUNS_ENDED,
    /** Something else happened to these runs' fires; the owner reads their rows again. */
    RUNS_CHANGED,
    /** These runs have been given their resources. Each id is followed by the run's route. */
    PERMITS,
    /** Live rows of these slices wait for the owner to take them in. */
    INTAKE,
    /** A job was edited, or is due sooner than the next pre-read would notice. */
    SCHEDULES,
    /** A node joined or left, slices are free, or firing was held or released. */
    CLUSTER,
    /** An executor joined, left or changed. */
    EXECUTORS,
    /** A group's settings or token changed. */
    GROUPS,
    /** A user, session or API token changed. */
    ACCESS,
    /** Tasks have been stored that are due sooner than the next look would notice. */
    TASKS,
    /** Alerts wait to be sent. */
    ALERTS,
    /** A step of a flow began to wait, or something happened that one may wait for. */
    FLOW_WAITS,
    /** Runs are in history, and not yet in the hourly totals. */
    UNCOUNTED,
    /** The database may have lost commits, so ids and versions that are kept in memory may stand for other rows now. */
    WENT_BACK,
    /** History has no partition for the present. */
    PARTITIONS;

    /** Carries the ids that the notice is about, if any. */
    public Address<List<Long>, Void> address() {
        return new Address<>(name());
    }
}
