package io.carillon.protocol;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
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
 * @param reason the message as a code, if its words are the executor's own
 */
public record RunResult(
        long id,
        State state,
        @Nullable String message,
        long startedAt,
        long endedAt,
        @Nullable String log,
        @Nullable Phrase reason) {
    private static final int FIXED_WEIGHT = 140;

    /** The ends that an executor can report. */
    public enum State {
        SUCCEEDED,
        FAILED,
        TIMED_OUT,
        KILLED
    }

    public RunResult {
        message = message == null
                ? null
                : Messages.cut(message, state == State.SUCCEEDED ? Messages.MAX_LIST : Messages.MAX_LENGTH);
        log = log == null ? null : Messages.tail(log, Wire.LOG_TAIL_BYTES);
        reason = reason != null && says(reason, message) ? reason : null;
    }

    public RunResult(
            long id, State state, @Nullable String message, long startedAt, long endedAt, @Nullable String log) {
        this(id, state, message, startedAt, endedAt, log, null);
    }

    public RunResult withoutLog() {
        return log == null ? this : new RunResult(id, state, message, startedAt, endedAt, null, reason);
    }

    /** An upper bound of its bytes on the wire. */
    public int weight() {
        return FIXED_WEIGHT
                + Messages.weight(message)
                + Messages.weight(log)
                + (reason == null
                        ? 0
                        : Messages.weight(new JsonObject(reason.stored()).encode()) + "'reason':,".length());
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("id", id).put("state", Words.of(state));
        Fields.putIfPresent(json, "message", message);
        Fields.putUnless(json, "startedAt", startedAt, 0);
        Fields.putUnless(json, "endedAt", endedAt, 0);
        Fields.putIfPresent(json, "log", log);
        Fields.putIfPresent(json, "reason", reason == null ? null : new JsonObject(reason.stored()));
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
                Fields.textOrNull(json, "log"),
                reason(Fields.objectOrNull(json, "reason")));
    }

    /** The message stands alone, so a reason that cannot be read must not hold the result up. */
    private static @Nullable Phrase reason(@Nullable JsonObject json) {
        try {
            return json == null || json.encode().length() > Messages.MAX_LENGTH
                    ? null
                    : Phrase.read(Value.of(json.getMap()));
        } catch (InvalidInput e) {
            return null;
        }
    }

    /** An executor of another version may word a code otherwise, or have codes that are unknown here. */
    private static boolean says(Phrase reason, @Nullable String message) {
        try {
            return (reason.code().startsWith("executor.") || reason.code().startsWith("input."))
                    && reason.toString().equals(message);
        } catch (IndexOutOfBoundsException tooFewArguments) {
            return false;
        }
    }
}
