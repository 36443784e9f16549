package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The body of {@code /recent}: what did the executor lately accept? Any instance answers.
 *
 * @param withinMs leaves out the runs that ended longer ago than this
 * @param afterId the last id of the page before, or 0
 */
public record Recent(long withinMs, long afterId) {
    public JsonObject toJson() {
        return new JsonObject().put("withinMs", withinMs).put("afterId", afterId);
    }

    public static Recent fromJson(JsonObject json) {
        return new Recent(Fields.number(json, "withinMs", Long.MAX_VALUE), Fields.number(json, "afterId", 0));
    }
}
