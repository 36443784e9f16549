package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * The body of {@code /runs}.
 *
 * @param sentAt when the sender last knew these runs to be live, by the clock that all nodes share
 */
public record RunBatch(String instance, long sentAt, List<RunRequest> runs) {
    public JsonObject toJson() {
        return new JsonObject()
                .put("instance", instance)
                .put("sentAt", sentAt)
                .put("runs", Fields.array(runs, RunRequest::toJson));
    }

    public static RunBatch fromJson(JsonObject json) {
        Fields.requireAtMost(Wire.MAX_BATCH_RUNS, json, "runs");
        return new RunBatch(
                Fields.text(json, "instance"),
                Fields.number(json, "sentAt"),
                Fields.objects(json, "runs", RunRequest::fromJson));
    }
}
