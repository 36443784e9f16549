package io.carillon.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a task stands after a call.
 *
 * @param state {@code pending}, {@code cancelled}, or that of its fire
 * @param param null for the job's own, and in the answer to a change
 * @param fireId null until it has started
 */
public record TaskStatus(
        String key,
        String state,
        Instant at,
        @Nullable String param,
        @Nullable Long fireId) {
    /** If so, the change or the cancel that this answers came too late. */
    public boolean hasStarted() {
        return fireId != null;
    }
}
