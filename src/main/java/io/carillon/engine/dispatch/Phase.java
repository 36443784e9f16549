package io.carillon.engine.dispatch;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Where a tracked run is on its way, and the one table of where it may go next. */
enum Phase {
    /** On the ring. */
    AHEAD,
    /** Due, while its group is in a maintenance window. */
    POSTPONED,
    /** Due, behind an earlier fire of its job. */
    QUEUED,
    /** Its turn has come, and an executor is about to be chosen. */
    PLACING,
    /** A broadcast whose shards are being written. */
    SPREADING,
    /** Executors are being asked whether they would take it. */
    PROBING,
    /** No executor can take it. */
    STALLED,
    /** In line for its resources. */
    CLAIMING,
    /** In line for room on its executor. */
    OFFERED,
    /** Its route, or the start of its flow run, is being committed. */
    ROUTING,
    /** Its request is under way. */
    SENDING,
    /** It may or may not have arrived. */
    IN_DOUBT,
    /** An executor has it, or its flow run has begun. */
    SENT,
    /** The owner is writing its end. */
    ENDING,
    /** No longer this node's concern. */
    GONE;

    private static final Map<Phase, Set<Phase>> MOVES = new EnumMap<>(Phase.class);

    static {
        allow(AHEAD, POSTPONED, QUEUED, PLACING, IN_DOUBT, SENT);
        allow(POSTPONED, QUEUED, PLACING);
        allow(QUEUED, QUEUED, PLACING);
        allow(PLACING, POSTPONED, QUEUED, PLACING, SPREADING, PROBING, STALLED, CLAIMING, OFFERED, ROUTING);
        allow(SPREADING, PLACING);
        allow(PROBING, QUEUED, PLACING, STALLED, CLAIMING, OFFERED);
        allow(CLAIMING, QUEUED, PLACING);
        allow(STALLED, QUEUED, PLACING);
        allow(OFFERED, QUEUED, PLACING, ROUTING, SENDING);
        allow(ROUTING, AHEAD, PLACING, SENDING, SENT);
        allow(SENDING, AHEAD, PLACING, OFFERED, IN_DOUBT, SENT);
        allow(IN_DOUBT, AHEAD, PLACING, SENT);
        allow(SENT, AHEAD, PLACING, IN_DOUBT);
        MOVES.put(ENDING, EnumSet.of(GONE));
    }

    /** Any run may also be ended, or leave this node. */
    private static void allow(Phase from, Phase... to) {
        Set<Phase> next = EnumSet.of(ENDING, GONE);
        Collections.addAll(next, to);
        MOVES.put(from, next);
    }

    boolean mayBecome(Phase next) {
        return MOVES.getOrDefault(this, Set.of()).contains(next);
    }

    boolean isUnsent() {
        return compareTo(OFFERED) <= 0;
    }

    /** Due, and not sent. */
    boolean isWaiting() {
        return this != AHEAD && isUnsent();
    }

    /** It has its turn, and needs an executor or room on one. */
    boolean needsExecutor() {
        return isWaiting() && this != POSTPONED && this != QUEUED && this != CLAIMING;
    }

    boolean isLeaving() {
        return this == ROUTING || this == SENDING;
    }

    /** It is with an executor, or may be. */
    boolean isOut() {
        return this == IN_DOUBT || this == SENT;
    }
}
