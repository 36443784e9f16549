package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * The body of {@code /runs}.
 *
 * @param sentAt when the sender last knew these runs to be live, by the clock that all nodes share
 * @param uptime the same moment by the executor's own clock, from {@link UptimeEstimate#at}
 */
public record RunBatch(String instance, long sentAt, long uptime, List<RunRequest> runs) {
    /** From a sender that does not know the executor's uptime. */
    public RunBatch(String instance, long sentAt, List<RunRequest> runs) {
        this(instance, sentAt, Wire.NO_UPTIME, runs);
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("instance", instance)
                .put("sentAt", sentAt)
                .put("runs", Fields.array(runs, RunRequest::toJson));
        Fields.putUnless(json, "uptime", uptime, Wire.NO_UPTIME);
        return json;
    }

    public static RunBatch fromJson(JsonObject json) {
        Fields.requireAtMost(Wire.MAX_BATCH_RUNS, json, "runs");
        return new RunBatch(
                Fields.text(json, "instance"),
                Fields.number(json, "sentAt"),
                Fields.number(json, "uptime", Wire.NO_UPTIME),
                Fields.objects(json, "runs", RunRequest::fromJson));
    }
}
