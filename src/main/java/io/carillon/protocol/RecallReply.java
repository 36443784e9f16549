package io.carillon.protocol;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** The fields of a reply to {@code /recall}: the runs that this instance has not started, and never will. */
public record RecallReply(List<Long> notStarted) {
    public JsonObject toJson() {
        return new JsonObject().put("notStarted", new JsonArray(notStarted));
    }

    public static RecallReply fromJson(JsonObject json) {
        return new RecallReply(Fields.ids(json, "notStarted"));
    }
}
