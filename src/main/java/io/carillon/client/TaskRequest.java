package io.carillon.client;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A task to make or to change. It has either an instant or a delay, which the node counts from when it gets the call. */
public record TaskRequest(
        String key,
        @Nullable Instant at,
        @Nullable Duration in,
        @Nullable String param) {
    public TaskRequest {
        // Here, since among the calls of other threads a null would fail them all.
        Objects.requireNonNull(key, "key");
    }

    public static TaskRequest at(String key, Instant at) {
        return new TaskRequest(key, at, null, null);
    }

    /** A negative delay counts as none. */
    public static TaskRequest in(String key, Duration delay) {
        return new TaskRequest(key, null, delay, null);
    }

    /** In place of the job's parameter. Without this, a pending task that is moved keeps the one that it has. */
    public TaskRequest withParam(String other) {
        return new TaskRequest(key, at, in, other);
    }
}
