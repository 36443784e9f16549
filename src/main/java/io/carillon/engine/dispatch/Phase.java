package io.carillon.engine.dispatch;

/** Where a tracked run is on its way. */
enum Phase {
    /** On the ring. */
    AHEAD,
    /** Due, behind an earlier fire of its job. */
    QUEUED,
    /** Its turn has come, and it needs an executor, or room on one. */
    PLACING,
    /** Its route is being committed, or its request is under way. */
    SENDING,
    /** It may or may not have arrived. */
    UNKNOWN,
    /** An executor has it, or its flow run has begun. */
    SENT,
    /** The owner is writing its end. */
    ENDING,
    /** No longer this node's concern. */
    GONE;

    boolean isUnsent() {
        return compareTo(PLACING) <= 0;
    }

    boolean isWaiting() {
        return this == QUEUED || this == PLACING;
    }

    boolean isOut() {
        return this == UNKNOWN || this == SENT;
    }
}
