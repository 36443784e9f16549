package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/** One routing of a run. The scheduler raises {@code route} each time that it routes the run anew. */
public record RunRef(long id, int route) {
    public JsonObject toJson() {
        return new JsonObject().put("id", id).put("route", route);
    }

    public static RunRef fromJson(JsonObject json) {
        return new RunRef(Fields.number(json, "id"), Fields.integer(json, "route", 0));
    }
}
