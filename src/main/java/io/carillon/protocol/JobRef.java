package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/** The body of {@code /idleBeat} and {@code /kill}. */
public record JobRef(long jobId) {
    public JsonObject toJson() {
        return new JsonObject().put("jobId", jobId);
    }

    public static JobRef fromJson(JsonObject json) {
        return new JobRef(Fields.number(json, "jobId"));
    }
}
