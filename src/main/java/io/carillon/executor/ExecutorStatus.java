package io.carillon.executor;

import org.jspecify.annotations.Nullable;

/**
 * How an executor stands, for a health check.
 *
 * @param problem why it is not registered, or what the scheduler warns of; null if nothing is wrong
 * @param runs how many runs are queued or running
 */
public record ExecutorStatus(State state, @Nullable String problem, int runs) {
    /** The stages of an executor's life. */
    public enum State {
        /** It serves, and no scheduler has answered its last registration. It keeps trying. */
        CONNECTING,
        /** A scheduler has stored its last registration. */
        REGISTERED,
        /** A scheduler turned it away, as for a wrong token or an unknown group. It keeps trying. */
        REFUSED,
        /** It takes no more runs, and is finishing those that it has. */
        DRAINING,
        /** It has not started, or has stopped. */
        STOPPED
    }
}
