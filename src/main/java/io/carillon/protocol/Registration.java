package io.carillon.protocol;

import io.carillon.input.Value;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        boolean clean,
        Details details) {
    /**
     * What an executor may say beyond that.
     *
     * @param version of the executor's library
     * @param load how many runs are queued or running
     * @param holding the ids of those runs, only after a silence in which the scheduler may have given them up
     */
    public record Details(
            Map<String, String> labels,
            @Nullable String version,
            @Nullable Integer load,
            List<Long> holding) {
        public static final Details NONE = new Details(Map.of(), null, null, List.of());

        /** So many ids keep a registration within its limit of 256 KB. */
        public static final int MAX_HOLDING = 10_000;

        void writeTo(JsonObject json) {
            Fields.putIfPresent(json, "labels", labels.isEmpty() ? null : new JsonObject(new LinkedHashMap<>(labels)));
            Fields.putIfPresent(json, "version", version);
            Fields.putIfPresent(json, "load", load);
            Fields.putIfPresent(json, "holding", holding.isEmpty() ? null : new JsonArray(holding));
        }

        static Details fromJson(JsonObject json) {
            Fields.requireAtMost(MAX_HOLDING, json, "holding");
            JsonObject labels = Fields.objectOrNull(json, "labels");
            return new Details(
                    Labels.read(new Value("labels", labels == null ? null : labels.getMap())),
                    new Value("version", json.getValue("version")).orNull(version -> version.line(100)),
                    json.getValue("load") == null ? null : Fields.integer(json, "load", 0),
                    Fields.ids(json, "holding"));
        }
    }

    public Registration(
            String group,
            String address,
            @Nullable String instance,
            List<String> features,
            List<String> handlers,
            List<String> scripts,
            boolean draining,
            boolean clean) {
        this(group, address, instance, features, handlers, scripts, draining, clean, Details.NONE);
    }

    public Registration holding(List<Long> runs) {
        return new Registration(
                group,
                address,
                instance,
                features,
                handlers,
                scripts,
                draining,
                clean,
                new Details(details.labels(), details.version(), details.load(), runs));
    }

    /** The body of this executor's removal. */
    public Registration leaving(boolean clean) {
        return new Registration(group, address, instance, features, handlers, scripts, true, clean, details);
    }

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
            details.writeTo(json);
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
                Fields.flag(json, "clean"),
                Details.fromJson(json));
    }
}
