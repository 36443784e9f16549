package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The payload of a reply to XXL-JOB's {@code /log}.
 *
 * @param toLine inclusive; past the end of the log some versions say 0
 * @param end from a stock executor, true only if there is no log file
 */
public record StockLogPage(int fromLine, int toLine, String text, boolean end) {
    public JsonObject toJson() {
        return new JsonObject()
                .put("fromLineNum", fromLine)
                .put("toLineNum", toLine)
                .put("logContent", text)
                .put("isEnd", end);
    }

    public static StockLogPage fromJson(JsonObject json) {
        return new StockLogPage(
                Fields.integer(json, "fromLineNum", 0),
                Fields.integer(json, "toLineNum", 0),
                Fields.text(json, "logContent", ""),
                Fields.flag(json, "isEnd"));
    }
}
