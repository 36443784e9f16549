package io.carillon.core.fire;

/** What caused a fire. */
public enum Trigger {
    SCHEDULE,
    MISFIRE,
    MANUAL,
    PARENT,
    FLOW,
    RERUN,
    BACKFILL;

    /** Whether the fire stands for an instant of the job's own schedule. */
    public boolean isScheduled() {
        return this == SCHEDULE || this == MISFIRE;
    }

    /** Fires made in bulk for past instants take turns: they neither skip nor replace each other. */
    public boolean alwaysQueues() {
        return this == RERUN || this == BACKFILL;
    }
}
