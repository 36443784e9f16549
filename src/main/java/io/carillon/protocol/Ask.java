package io.carillon.protocol;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** The body of {@code /ask}: what became of these runs? It changes nothing on the executor. */
public record Ask(String instance, List<Long> runs) {
    public JsonObject toJson() {
        return new JsonObject().put("instance", instance).put("runs", new JsonArray(runs));
    }

    public static Ask fromJson(JsonObject json) {
        Fields.requireAtMost(Wire.MAX_BATCH_RUNS, json, "runs");
        return new Ask(Fields.text(json, "instance"), Fields.ids(json, "runs"));
    }
}
