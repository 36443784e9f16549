package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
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

    /** A stored registration, with something that the executor's operator should fix. */
    public static Reply okWithWarning(String warning) {
        return ok(new JsonObject().put("warning", warning));
    }

    public static Reply failed(String msg) {
        return new Reply(FAILED, msg, new JsonObject());
    }

    public static Reply forAnotherInstance() {
        return new Reply(
                FAILED, "meant for another instance of this executor", new JsonObject().put("wrongInstance", true));
    }

    /** Adds the executor's uptime, by which the caller stamps its later messages. */
    public Reply withUptime(long millis) {
        fields.put("uptime", millis);
        return this;
    }

    public long uptime() {
        return Fields.number(fields, "uptime", Wire.NO_UPTIME);
    }

    public boolean isOk() {
        return code == OK;
    }

    public boolean wrongInstance() {
        return Fields.flag(fields, "wrongInstance");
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
