package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/**
 * The fields of a reply to {@code /logPage}: whole characters, from byte {@code offset} up to {@code nextOffset}.
 *
 * @param found whether the run has a log here
 * @param running whether the run is queued or running, so that the log may grow
 */
public record LogPage(String text, long offset, long nextOffset, long size, boolean found, boolean running) {
    public JsonObject toJson() {
        return new JsonObject()
                .put("text", text)
                .put("offset", offset)
                .put("nextOffset", nextOffset)
                .put("size", size)
                .put("found", found)
                .put("running", running);
    }

    public static LogPage fromJson(JsonObject json) {
        return new LogPage(
                Fields.text(json, "text", ""),
                Fields.number(json, "offset", 0),
                Fields.number(json, "nextOffset", 0),
                Fields.number(json, "size", 0),
                Fields.flag(json, "found"),
                Fields.flag(json, "running"));
    }
}
