package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/** The body of XXL-JOB's {@code /log}. Lines count from 1; the time must be the one sent with the run. */
public record StockLogRequest(long id, long scheduledAt, int fromLine) {
    public JsonObject toJson() {
        return identify(id, scheduledAt).put("fromLineNum", fromLine);
    }

    public static StockLogRequest fromJson(JsonObject json) {
        return new StockLogRequest(Fields.number(json, "logId"), time(json), Fields.integer(json, "fromLineNum", 1));
    }

    /** Generations of XXL-JOB spell the time's key in two ways. */
    static JsonObject identify(long id, long time) {
        return new JsonObject().put("logId", id).put("logDateTim", time).put("logDateTime", time);
    }

    static long time(JsonObject json) {
        return Fields.number(json, "logDateTime", Fields.number(json, "logDateTim", 0));
    }
}
