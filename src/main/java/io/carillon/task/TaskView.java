package io.carillon.task;

import io.carillon.protocol.HttpCredentials;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A task as the API shows it. The state is {@code pending}, {@code cancelled} or that of its fire. */
public record TaskView(
        String key,
        String state,
        Instant at,
        @Nullable String param,
        @Nullable Long fireId) {
    static final String PENDING = "pending";
    static final String CANCELLED = "cancelled";
    /** Shown when the history of its fire has been deleted. */
    static final String STARTED = "started";

    /** The answer to one item of a batch, which would be as large as the batch if it had the parameters. */
    public record Receipt(
            String key, String state, Instant at, @Nullable Long fireId) {}

    /** Which tasks a list has. */
    enum Kind {
        PENDING,
        CANCELLED,
        STARTED,
        FAILED
    }

    /** Each stops at {@link #MOST}. {@code due} are those of the pending whose instant has come. */
    public record Counts(long pending, long due, long running) {
        static final int MOST = 1_000_000;
    }

    public TaskView {
        param = param == null ? null : HttpCredentials.hideIfCall(param);
    }

    Receipt receipt() {
        return new Receipt(key, state, at, fireId);
    }

    TaskView in(String other) {
        return new TaskView(key, other, at, param, fireId);
    }
}
