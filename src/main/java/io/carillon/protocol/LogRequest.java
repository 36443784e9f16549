package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The body of {@code /logPage}.
 *
 * @param offset in bytes; a negative one counts from the end
 * @param limit in bytes, brought within one character and {@link Wire#MAX_LOG_PAGE_BYTES}
 */
public record LogRequest(long id, long scheduledAt, long offset, int limit) {
    private static final int LONGEST_CHARACTER = 4;

    public LogRequest {
        limit = Math.max(LONGEST_CHARACTER, Math.min(limit, Wire.MAX_LOG_PAGE_BYTES));
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("scheduledAt", scheduledAt)
                .put("offset", offset)
                .put("limit", limit);
    }

    public static LogRequest fromJson(JsonObject json) {
        return new LogRequest(
                Fields.number(json, "id"),
                Fields.number(json, "scheduledAt"),
                Fields.number(json, "offset", 0),
                Fields.integer(json, "limit", Wire.MAX_LOG_PAGE_BYTES));
    }
}
