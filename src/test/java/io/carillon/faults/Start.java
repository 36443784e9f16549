package io.carillon.faults;

/**
 * One start of a handler, from a journal.
 *
 * @param key what else names the fire: a trigger's key, the parent's fire id, a flow's parameter; or {@link #NO_KEY}
 * @param endedAt {@link #NEVER} if the journal has no end
 * @param resultOwed whether its executor lived to deliver the result
 */
record Start(
        long runId,
        long jobId,
        long scheduledAt,
        int shard,
        int attempt,
        String key,
        long startedAt,
        long endedAt,
        boolean succeeded,
        boolean resultOwed) {
    static final String NO_KEY = "-";
    static final long NEVER = Long.MAX_VALUE;

    Start ended(long at, boolean well) {
        return new Start(runId, jobId, scheduledAt, shard, attempt, key, startedAt, at, well, resultOwed);
    }

    boolean hasEnded() {
        return endedAt != NEVER;
    }
}
