package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/** What an executor has to tell: ended runs, runs still going, and runs that it hands back unstarted. */
public record Report(List<RunResult> results, List<RunUpdate> updates, List<RunRef> returned) {
    public JsonObject toJson() {
        return new JsonObject()
                .put("results", Fields.array(results, RunResult::toJson))
                .put("updates", Fields.array(updates, RunUpdate::toJson))
                .put("returned", Fields.array(returned, RunRef::toJson));
    }

    public static Report fromJson(JsonObject json) {
        Fields.requireAtMost(Wire.MAX_REPORT_ITEMS, json, "results", "updates", "returned");
        return new Report(
                Fields.objects(json, "results", RunResult::fromJson),
                Fields.objects(json, "updates", RunUpdate::fromJson),
                Fields.objects(json, "returned", RunRef::fromJson));
    }
}
