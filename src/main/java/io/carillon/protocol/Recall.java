package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/** The body of {@code /recall}: asks an executor to promise that it never starts these runs, unless it has them. */
public record Recall(String instance, long sentAt, long uptime, List<RunRef> runs) {
    /** From a sender that does not know the executor's uptime. */
    public Recall(String instance, long sentAt, List<RunRef> runs) {
        this(instance, sentAt, Wire.NO_UPTIME, runs);
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("instance", instance)
                .put("sentAt", sentAt)
                .put("runs", Fields.array(runs, RunRef::toJson));
        Fields.putUnless(json, "uptime", uptime, Wire.NO_UPTIME);
        return json;
    }

    public static Recall fromJson(JsonObject json) {
        return new Recall(
                Fields.text(json, "instance"),
                Fields.number(json, "sentAt"),
                Fields.number(json, "uptime", Wire.NO_UPTIME),
                Fields.objects(json, "runs", RunRef::fromJson));
    }
}
