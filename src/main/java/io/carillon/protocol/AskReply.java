package io.carillon.protocol;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * The fields of a reply to {@code /ask}. A run in neither list is not here: it never came, was handed back, or ended
 * before the memory begins.
 *
 * @param held the runs that are queued or running, or whose results are yet to be delivered
 * @param results of runs that have ended, without their logs
 * @param reachMs no run that ended here within this many milliseconds is forgotten; {@link Long#MAX_VALUE} if none ever was
 */
public record AskReply(List<Long> held, List<RunResult> results, long reachMs) {
    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("held", new JsonArray(held))
                .put("results", Fields.array(results, RunResult::toJson));
        Fields.putUnless(json, "reachMs", reachMs, Long.MAX_VALUE);
        return json;
    }

    public static AskReply fromJson(JsonObject json) {
        return new AskReply(
                Fields.ids(json, "held"),
                Fields.objects(json, "results", RunResult::fromJson),
                Fields.number(json, "reachMs", Long.MAX_VALUE));
    }
}
