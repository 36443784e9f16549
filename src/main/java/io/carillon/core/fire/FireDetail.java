package io.carillon.core.fire;

import io.carillon.core.job.JobSpec;
import io.carillon.input.Value;
import io.carillon.platform.http.JsonShape;
import io.carillon.protocol.HttpCredentials;
import io.carillon.protocol.SecretParam;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a fire carries beyond its job's settings. A scheduled fire has {@link #NONE}.
 *
 * @param param replaces the job's parameter
 * @param executor the only address that may run it
 * @param by who asked for it
 * @param sourceFireId the parent's fire, or the fire that this one repeats
 * @param inputs result messages by the name of the parent job or earlier step
 * @param task the key of the task that it is
 * @param secretsAt the references to secrets that {@code param} has from a step's saved settings; see {@link SecretParam}
 * @param traceparent the W3C trace context of what made the fire
 * @param dueAt where its span starts, if spans are made and that is not its scheduled instant
 */
public record FireDetail(
        @Nullable String param,
        @Nullable String executor,
        @Nullable String by,
        @Nullable Long sourceFireId,
        @Nullable Long flowRunId,
        @Nullable String step,
        @Nullable String flowParam,
        @Nullable LocalDate businessDate,
        Map<String, String> inputs,
        @Nullable String task,
        List<Integer> secretsAt,
        @Nullable String traceparent,
        @Nullable Instant dueAt)
        implements JsonShape {
    public static final FireDetail NONE =
            new FireDetail(null, null, null, null, null, null, null, null, Map.of(), null, List.of(), null, null);

    public static FireDetail ofTask(String key, @Nullable String param) {
        return new FireDetail(param, null, null, null, null, null, null, null, Map.of(), key, List.of(), null, null);
    }

    public static FireDetail manual(@Nullable String param, @Nullable String executor, String by) {
        return new FireDetail(param, executor, by, null, null, null, null, null, Map.of(), null, List.of(), null, null);
    }

    static FireDetail child(long parentFireId, String parentName, String message) {
        return new FireDetail(
                null,
                null,
                null,
                parentFireId,
                null,
                null,
                null,
                null,
                Map.of(parentName, message),
                null,
                List.of(),
                null,
                null);
    }

    /** The same inputs for a fire that a person repeats, outside any flow run. */
    public FireDetail repeated(long fireId, String who) {
        return new FireDetail(
                param, executor, who, fireId, null, null, flowParam, businessDate, inputs, task, secretsAt, null, null);
    }

    /** The same inputs for a fire that takes the place of a failed one in its flow run. */
    public FireDetail repeatedInFlow(long fireId, String who) {
        return new FireDetail(
                param,
                executor,
                who,
                fireId,
                flowRunId,
                step,
                flowParam,
                businessDate,
                inputs,
                null,
                secretsAt,
                traceparent,
                null);
    }

    /** With this parameter; with null, the job's own. */
    public FireDetail withParam(@Nullable SecretParam other) {
        return new FireDetail(
                other == null ? null : other.text(),
                executor,
                by,
                sourceFireId,
                flowRunId,
                step,
                flowParam,
                businessDate,
                inputs,
                task,
                other == null ? List.of() : other.places(),
                traceparent,
                dueAt);
    }

    public FireDetail inTrace(@Nullable String parent) {
        return Objects.equals(parent, traceparent) ? this : traced(parent, dueAt);
    }

    FireDetail traced(@Nullable String parent, @Nullable Instant start) {
        return new FireDetail(
                param,
                executor,
                by,
                sourceFireId,
                flowRunId,
                step,
                flowParam,
                businessDate,
                inputs,
                task,
                secretsAt,
                parent,
                start);
    }

    /** The parameter that its runs get. */
    public SecretParam paramFor(JobSpec spec) {
        return param == null ? SecretParam.saved(spec.param()) : new SecretParam(param, secretsAt);
    }

    /** The characters of its parameters and inputs. */
    public int length() {
        int length = (param == null ? 0 : param.length()) + (flowParam == null ? 0 : flowParam.length());
        return inputs.isEmpty()
                ? length
                : length + inputs.values().stream().mapToInt(String::length).sum();
    }

    public static FireDetail read(Value detail) {
        Function<Value, String> text = v -> v.text(Integer.MAX_VALUE);
        Function<Value, Long> id = v -> v.number(0, Long.MAX_VALUE);
        return new FireDetail(
                detail.get("param").orNull(text),
                detail.get("executor").orNull(text),
                detail.get("by").orNull(text),
                detail.get("sourceFireId").orNull(id),
                detail.get("flowRunId").orNull(id),
                detail.get("step").orNull(text),
                detail.get("flowParam").orNull(text),
                detail.get("businessDate").orNull(Value::date),
                detail.get("inputs").or(Map.of(), v -> v.map(Integer.MAX_VALUE, text)),
                detail.get("task").orNull(text),
                detail.get("secretsAt")
                        .or(List.of(), v -> v.list(Integer.MAX_VALUE, at -> at.integer(0, Integer.MAX_VALUE))),
                detail.get("traceparent").orNull(text),
                detail.get("dueAt").orNull(Value::instant));
    }

    /** As it is shown. */
    @Override
    public Map<String, Object> toMap() {
        Map<String, Object> shown = stored();
        shown.keySet().removeAll(Set.of("secretsAt", "dueAt"));
        for (String field : List.of("param", "flowParam")) {
            shown.computeIfPresent(field, (name, text) -> HttpCredentials.hideInFire((String) text));
        }
        return shown;
    }

    public Map<String, Object> stored() {
        Map<String, Object> detail = new LinkedHashMap<>();
        put(detail, "param", param);
        put(detail, "executor", executor);
        put(detail, "by", by);
        put(detail, "sourceFireId", sourceFireId);
        put(detail, "flowRunId", flowRunId);
        put(detail, "step", step);
        put(detail, "flowParam", flowParam);
        put(detail, "businessDate", businessDate == null ? null : businessDate.toString());
        put(detail, "inputs", inputs.isEmpty() ? null : inputs);
        put(detail, "task", task);
        put(detail, "secretsAt", secretsAt.isEmpty() ? null : secretsAt);
        put(detail, "traceparent", traceparent);
        put(detail, "dueAt", dueAt == null ? null : dueAt.toString());
        return detail;
    }

    private static void put(Map<String, Object> detail, String field, @Nullable Object value) {
        if (value != null) {
            detail.put(field, value);
        }
    }
}
