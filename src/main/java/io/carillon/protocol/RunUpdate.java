package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * The latest news of a run that is still going.
 *
 * @param stopping a timeout or stop was signalled, and the handler has not ended yet
 * @param progress from 0 to 100
 */
public record RunUpdate(
        long id,
        boolean stopping,
        long startedAt,
        @Nullable Integer progress,
        @Nullable String note) {
    private static final int MAX_NOTE_LENGTH = 200;

    public RunUpdate {
        progress = progress == null ? null : Math.max(0, Math.min(100, progress));
        note = note == null ? null : Messages.cut(note, MAX_NOTE_LENGTH);
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("id", id).put("startedAt", startedAt);
        Fields.putIfPresent(json, "progress", progress);
        Fields.putIfPresent(json, "note", note);
        return stopping ? json.put("stopping", true) : json;
    }

    public static RunUpdate fromJson(JsonObject json) {
        return new RunUpdate(
                Fields.number(json, "id"),
                Fields.flag(json, "stopping"),
                Fields.number(json, "startedAt", 0),
                json.getValue("progress") == null ? null : Fields.integer(json, "progress", 0),
                Fields.textOrNull(json, "note"));
    }
}
