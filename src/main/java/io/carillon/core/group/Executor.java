package io.carillon.core.group;

import java.time.Duration;
import java.util.List;

/**
 * An executor as the registry knows it, with all that a call to it needs.
 *
 * @param stock an XXL-JOB executor, which takes one run a request and would run a repeated id again
 * @param allowedRanges the address ranges that its group is confined to; empty for any
 */
public record Executor(
        ExecutorId id,
        int groupId,
        String group,
        boolean stock,
        Status status,
        String token,
        List<String> allowedRanges) {
    public static final Duration BEAT_PERIOD = Duration.ofSeconds(5);

    public enum Status {
        UP,
        /** Takes no more runs, and is finishing those that it has. */
        DRAINING,
        /** Stopped after its last result was stored, so any run still routed to it never started. */
        LEFT
    }

    public String address() {
        return id.address();
    }

    @Override
    public String toString() {
        return group + " at " + address();
    }
}
