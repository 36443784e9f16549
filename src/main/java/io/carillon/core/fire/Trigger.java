package io.carillon.core.fire;

/** What caused a fire. */
public enum Trigger {
    SCHEDULE,
    MISFIRE,
    MANUAL,
    PARENT,
    FLOW,
    RERUN,
    BACKFILL,
    TASK;

    /** Whether the fire stands for an instant of the job's own schedule. */
    public boolean isScheduled() {
        return this == SCHEDULE || this == MISFIRE;
    }

    /** Tasks wait for no other fire of their job, and none waits for them, whatever its overlap policy. */
    public boolean overlaps() {
        return this == TASK;
    }

    /** Fires made in bulk for past instants take turns: they neither skip nor replace each other. */
    public boolean alwaysQueues() {
        return this == RERUN || this == BACKFILL;
    }
}
