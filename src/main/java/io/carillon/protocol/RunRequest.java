package io.carillon.protocol;

import io.carillon.input.Value;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run for an executor to start. It has a handler or a script, and not both.
 *
 * @param job the job's name
 * @param timeoutMs counted from the handler's start; 0 means none
 * @param inputs the result messages of the parent job, or of earlier flow steps, by name
 * @param priority the higher starts first when the executor has no free worker
 * @param trigger what made the fire; the executor only gives it back, in a {@link RecentReply}
 * @param secretsAt see {@link SecretParam#places}
 * @param traceparent the W3C trace context of the run's work
 */
public record RunRequest(
        long id,
        int route,
        long fireId,
        long jobId,
        String job,
        @Nullable String handler,
        @Nullable Script script,
        String param,
        long scheduledAt,
        int attempt,
        int shardIndex,
        int shardTotal,
        long timeoutMs,
        @Nullable String flowParam,
        @Nullable LocalDate businessDate,
        Map<String, String> inputs,
        String trigger,
        List<Integer> secretsAt,
        @Nullable String traceparent,
        int priority) {
    /** The usual trigger, which is left out on the wire. */
    public static final String BY_SCHEDULE = "schedule";

    private static final int FIXED_WEIGHT = 496;
    private static final int PART_WEIGHT = 10;

    public RunRequest inTrace(@Nullable String parent) {
        return Objects.equals(parent, traceparent)
                ? this
                : new RunRequest(
                        id,
                        route,
                        fireId,
                        jobId,
                        job,
                        handler,
                        script,
                        param,
                        scheduledAt,
                        attempt,
                        shardIndex,
                        shardTotal,
                        timeoutMs,
                        flowParam,
                        businessDate,
                        inputs,
                        trigger,
                        secretsAt,
                        parent,
                        priority);
    }

    public SecretParam secretParam() {
        return new SecretParam(param, secretsAt);
    }

    /** The length at which the message of its success is cut. */
    public int messageLimit() {
        return trigger.startsWith("flow") ? Messages.stepLimit(shardTotal) : Messages.MAX_LENGTH;
    }

    public RunRef ref() {
        return new RunRef(id, route);
    }

    /** An upper bound of its bytes on the wire. */
    public int weight() {
        int weight = FIXED_WEIGHT
                + Messages.weight(trigger)
                + Messages.weight(job)
                + Messages.weight(handler)
                + Messages.weight(param)
                + (secretsAt.isEmpty() ? 0 : Messages.weight(param) + FIXED_WEIGHT + secretsAt.size() * PART_WEIGHT)
                + (traceparent == null ? 0 : "'traceparent':'',".length() + Messages.weight(traceparent));
        for (Map.Entry<String, String> input : inputs.entrySet()) {
            weight += "'':'',".length() + Messages.weight(input.getKey()) + Messages.weight(input.getValue());
        }
        return weight + Messages.weight(flowParam) + (script == null ? 0 : Messages.weight(script.source()));
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("id", id)
                .put("jobId", jobId)
                .put("job", job)
                .put("scheduledAt", scheduledAt);
        Fields.putUnless(json, "route", route, 0);
        Fields.putUnless(json, "fireId", fireId, id);
        Fields.putIfPresent(json, "handler", handler);
        Fields.putIfPresent(json, "script", script == null ? null : script.toJson());
        Fields.putIfPresent(json, "param", param.isEmpty() ? null : param);
        Fields.putUnless(json, "attempt", attempt, 1);
        Fields.putUnless(json, "shardIndex", shardIndex, 0);
        Fields.putUnless(json, "shardTotal", shardTotal, 1);
        Fields.putUnless(json, "timeoutMs", timeoutMs, 0);
        Fields.putIfPresent(json, "flowParam", flowParam);
        Fields.putIfPresent(json, "businessDate", businessDate == null ? null : businessDate.toString());
        Fields.putIfPresent(json, "inputs", inputs.isEmpty() ? null : new JsonObject(new LinkedHashMap<>(inputs)));
        Fields.putIfPresent(json, "trigger", trigger.equals(BY_SCHEDULE) ? null : trigger);
        Fields.putIfPresent(
                json, "paramParts", secretsAt.isEmpty() ? null : secretParam().toParts());
        Fields.putIfPresent(json, "traceparent", traceparent);
        Fields.putUnless(json, "priority", priority, PriorityLine.USUAL);
        return json;
    }

    public static RunRequest fromJson(JsonObject json) {
        long id = Fields.number(json, "id");
        JsonObject script = Fields.objectOrNull(json, "script");
        Object parts = json.getValue("paramParts");
        SecretParam param = parts == null
                ? new SecretParam(Fields.text(json, "param", ""), List.of())
                : SecretParam.fromParts(parts);
        return new RunRequest(
                id,
                Fields.integer(json, "route", 0),
                Fields.number(json, "fireId", id),
                Fields.number(json, "jobId"),
                Fields.text(json, "job", ""),
                script == null ? Fields.text(json, "handler") : null,
                script == null ? null : Script.fromJson(script),
                param.text(),
                Fields.number(json, "scheduledAt"),
                Fields.integer(json, "attempt", 1),
                Fields.integer(json, "shardIndex", 0),
                Fields.integer(json, "shardTotal", 1),
                Fields.number(json, "timeoutMs", 0),
                Fields.textOrNull(json, "flowParam"),
                new Value("businessDate", json.getValue("businessDate")).orNull(Value::date),
                inputs(Fields.objectOrNull(json, "inputs")),
                Fields.text(json, "trigger", BY_SCHEDULE),
                param.places(),
                Fields.textOrNull(json, "traceparent"),
                Fields.integer(json, "priority", PriorityLine.USUAL));
    }

    private static Map<String, String> inputs(@Nullable JsonObject json) {
        if (json == null) {
            return Map.of();
        }
        Map<String, String> inputs = new LinkedHashMap<>();
        json.fieldNames().forEach(name -> inputs.put(name, Fields.text(json, name, "")));
        return Collections.unmodifiableMap(inputs);
    }
}
