package io.carillon.protocol;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a registration or its removal, and the fields of a reply to {@code /beat}.
 *
 * @param instance new at each start; null for a stock XXL-JOB executor
 * @param scripts the languages that the executor allows
 * @param clean on removal: every accepted run's result was acknowledged, so any other run routed here never started
 */
public record Registration(
        String group,
        String address,
        @Nullable String instance,
        List<String> features,
        List<String> handlers,
        List<String> scripts,
        boolean draining,
        boolean clean) {

    /** Whether the executor takes the batch calls. One that does not is a stock executor. */
    public boolean batches() {
        return instance != null && features.contains(Wire.BATCH_FEATURE);
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("registryGroup", "EXECUTOR")
                .put("registryKey", group)
                .put("registryValue", address);
        if (instance != null) {
            json.put("instance", instance)
                    .put("features", new JsonArray(features))
                    .put("handlers", new JsonArray(handlers))
                    .put("scripts", new JsonArray(scripts))
                    .put("draining", draining);
        }
        return clean ? json.put("clean", true) : json;
    }

    public static Registration fromJson(JsonObject json) {
        return read(Fields.text(json, "registryKey"), Fields.text(json, "registryValue"), json);
    }

    /** What the executor that the scheduler knows by this group and address said of itself to {@code /beat}. */
    public static Registration fromBeat(String group, String address, Reply reply) {
        return read(group, address, reply.fields());
    }

    private static Registration read(String group, String address, JsonObject json) {
        return new Registration(
                group,
                address,
                Fields.textOrNull(json, "instance"),
                Fields.texts(json, "features"),
                Fields.texts(json, "handlers"),
                Fields.texts(json, "scripts"),
                Fields.flag(json, "draining"),
                Fields.flag(json, "clean"));
    }
}
