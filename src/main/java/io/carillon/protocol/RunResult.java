package io.carillon.protocol;

import io.carillon.input.Value;
import io.carillon.input.Words;
import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended. The message and log are made storable here.
 *
 * @param startedAt 0 if the handler never started, or a stock executor ran it
 * @param endedAt 0 if a stock executor ran it
 * @param log the end of the log; null if nothing was logged
 */
public record RunResult(
        long id,
        State state,
        @Nullable String message,
        long startedAt,
        long endedAt,
        @Nullable String log) {
    private static final int FIXED_WEIGHT = 140;

    /** The ends that an executor can report. */
    public enum State {
        SUCCEEDED,
        FAILED,
        TIMED_OUT,
        KILLED
    }

    public RunResult {
        message = message == null ? null : Messages.cut(message);
        log = log == null ? null : Messages.tail(log, Wire.LOG_TAIL_BYTES);
    }

    /** An upper bound of its bytes on the wire. */
    public int weight() {
        return FIXED_WEIGHT + Messages.weight(message) + Messages.weight(log);
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("id", id).put("state", Words.of(state));
        Fields.putIfPresent(json, "message", message);
        Fields.putUnless(json, "startedAt", startedAt, 0);
        Fields.putUnless(json, "endedAt", endedAt, 0);
        Fields.putIfPresent(json, "log", log);
        return json;
    }

    public static RunResult fromJson(JsonObject json) {
        Object state = json.getValue("state");
        return new RunResult(
                Fields.number(json, "id"),
                "succeeded".equals(state) ? State.SUCCEEDED : new Value("state", state).choice(State.class),
                Fields.textOrNull(json, "message"),
                Fields.number(json, "startedAt", 0),
                Fields.number(json, "endedAt", 0),
                Fields.textOrNull(json, "log"));
    }
}
