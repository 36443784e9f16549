package io.carillon.protocol;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** XXL-JOB's envelope. {@code fields} holds the other top-level fields, for the call's own reply record to read. */
public record Reply(int code, @Nullable String msg, JsonObject fields) {
    public static final int OK = 200;
    public static final int FAILED = 500;

    public static Reply ok() {
        return ok(new JsonObject());
    }

    public static Reply ok(JsonObject fields) {
        return new Reply(OK, null, fields);
    }

    /** A success with an object where every generation of XXL-JOB looks for it. */
    public static Reply okWithPayload(JsonObject payload) {
        return ok(new JsonObject().put("content", payload).put("data", payload));
    }

    /** A stored registration, with anything that the executor's operator should fix, and the runs for it to cancel. */
    public static Reply registered(@Nullable String warning, List<Long> replaced) {
        JsonObject fields = new JsonObject();
        Fields.putIfPresent(fields, "warning", warning);
        Fields.putIfPresent(fields, "replaced", replaced.isEmpty() ? null : new JsonArray(replaced));
        return ok(fields);
    }

    public static Reply failed(String msg) {
        return new Reply(FAILED, msg, new JsonObject());
    }

    public static Reply forAnotherInstance() {
        return new Reply(
                FAILED, "meant for another instance of this executor", new JsonObject().put("wrongInstance", true));
    }

    public boolean isOk() {
        return code == OK;
    }

    public boolean wrongInstance() {
        return Fields.flag(fields, "wrongInstance");
    }

    /** Those of a registration's {@code holding} that were given up, and have a later attempt. */
    public List<Long> replaced() {
        return Fields.ids(fields, "replaced");
    }

    public @Nullable String warning() {
        return Fields.textOrNull(fields, "warning");
    }

    /** The object under {@code content}, else under {@code data}, else null. */
    public @Nullable JsonObject payload() {
        if (fields.getValue("content") instanceof JsonObject content) {
            return content;
        }
        return fields.getValue("data") instanceof JsonObject data ? data : null;
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("code", code);
        Fields.putIfPresent(json, "msg", msg);
        return json.mergeIn(fields);
    }

    public static Reply fromJson(JsonObject json) {
        JsonObject fields = new JsonObject().mergeIn(json);
        fields.remove("code");
        fields.remove("msg");
        return new Reply((int) Fields.number(json, "code"), Fields.textOrNull(json, "msg"), fields);
    }
}
