package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The body of {@code /recent}: what did the executor lately accept?
 *
 * @param withinMs leaves out the runs that ended longer ago than this
 */
public record Recent(String instance, long withinMs) {
    public JsonObject toJson() {
        return new JsonObject().put("instance", instance).put("withinMs", withinMs);
    }

    public static Recent fromJson(JsonObject json) {
        return new Recent(Fields.text(json, "instance"), Fields.number(json, "withinMs", Long.MAX_VALUE));
    }
}
