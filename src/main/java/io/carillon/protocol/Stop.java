package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/** The body of {@code /stop}. Each run's end comes as a result; a run that the executor does not hold is ignored. */
public record Stop(String instance, List<Item> runs) {
    /** One run to stop. The reason becomes its result's message. */
    public record Item(long id, String reason) {
        JsonObject toJson() {
            return new JsonObject().put("id", id).put("reason", reason);
        }

        static Item fromJson(JsonObject json) {
            return new Item(Fields.number(json, "id"), Fields.text(json, "reason", "Killed"));
        }
    }

    public JsonObject toJson() {
        return new JsonObject().put("instance", instance).put("runs", Fields.array(runs, Item::toJson));
    }

    public static Stop fromJson(JsonObject json) {
        return new Stop(Fields.text(json, "instance"), Fields.objects(json, "runs", Item::fromJson));
    }
}
