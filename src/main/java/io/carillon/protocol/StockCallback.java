package io.carillon.protocol;

import io.carillon.input.Phrase;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of XXL-JOB's {@code /api/callback}. It carries no handler times and no log, and a kill is a failure. */
public record StockCallback(List<RunResult> results) {
    private static final String WRAPPER = "callbackList";
    private static final int TIMED_OUT = 502;

    /** The executor for Node.js reports a kill with the code of a success, and these words. */
    private static final Pattern KILLED = Pattern.compile("\"?Job Task: \\d+ is killed\\.\"?");

    /** The array that XXL-JOB 2.2.0 to 3.4.2 read. */
    public JsonArray toJson() {
        return Fields.array(results, StockCallback::write);
    }

    /** The form that later versions read. */
    public JsonObject toWrappedJson() {
        return new JsonObject().put(WRAPPER, toJson());
    }

    /** Reads a decoded body, array or object, of any generation. */
    public static StockCallback fromJson(@Nullable Object body) {
        Object items = body instanceof JsonObject wrapper ? wrapper.getValue(WRAPPER) : body;
        return new StockCallback(Fields.list(
                "",
                Fields.typed("", items, JsonArray.class, Phrase.of("protocol.results")),
                item -> read(Fields.typed("", item, JsonObject.class, Fields.OBJECT))));
    }

    private static JsonObject write(RunResult result) {
        int code = switch (result.state()) {
            case SUCCEEDED -> Reply.OK;
            case TIMED_OUT -> TIMED_OUT;
            case FAILED, KILLED -> Reply.FAILED;
        };
        // No admin acts on the time, so the end stands in for the instant that came with the run.
        JsonObject json =
                StockLogRequest.identify(result.id(), result.endedAt()).put("handleCode", code);
        Fields.putIfPresent(json, "handleMsg", result.message());
        return json.put("executeResult", new Reply(code, result.message(), new JsonObject()).toJson());
    }

    private static RunResult read(JsonObject json) {
        JsonObject nested = Fields.objectOrNull(json, "executeResult");
        int code = nested == null ? Fields.integer(json, "handleCode", 0) : Fields.integer(nested, "code", 0);
        String message = nested == null ? Fields.textOrNull(json, "handleMsg") : Fields.textOrNull(nested, "msg");
        RunResult.State state = switch (code) {
            case Reply.OK ->
                message != null && KILLED.matcher(message).matches()
                        ? RunResult.State.FAILED
                        : RunResult.State.SUCCEEDED;
            case TIMED_OUT -> RunResult.State.TIMED_OUT;
            default -> RunResult.State.FAILED;
        };
        return new RunResult(Fields.number(json, "logId"), state, message, 0, 0, null);
    }
}
