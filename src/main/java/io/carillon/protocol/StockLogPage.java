package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The payload of a reply to XXL-JOB's {@code /log}.
 *
 * @param toLine inclusive; past the end of the log some versions say 0
 * @param end from xxl-job-core, true only if there is no log file; from others, once the text is all there is
 */
public record StockLogPage(int fromLine, int toLine, String text, boolean end) {
    /** Whether this is the notice that xxl-job-core, and those that copy it, send in place of a log that has no file. */
    public boolean isMissing() {
        return end && toLine == 0 && text.startsWith("readLog fail");
    }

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
