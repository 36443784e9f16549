package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/** The body of {@code /recall}: asks an executor to promise that it never starts these runs, unless it has them. */
public record Recall(String instance, long sentAt, List<RunRef> runs) {
    public JsonObject toJson() {
        return new JsonObject()
                .put("instance", instance)
                .put("sentAt", sentAt)
                .put("runs", Fields.array(runs, RunRef::toJson));
    }

    public static Recall fromJson(JsonObject json) {
        return new Recall(
                Fields.text(json, "instance"),
                Fields.number(json, "sentAt"),
                Fields.objects(json, "runs", RunRef::fromJson));
    }
}
