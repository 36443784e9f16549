package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one kind of trouble with one job, flow or group.
 *
 * @param group empty for an alert about the whole installation
 * @param job null for an alert about the whole group
 */
public record Alert(
        long id,
        Trouble trouble,
        String group,
        @Nullable String job,
        boolean flow,
        Instant openedAt,
        Instant lastAt,
        @Nullable Instant resolvedAt) {

    public enum State {
        OPEN,
        RESOLVED
    }

    /** Null matches all. */
    public record Filter(
            @Nullable String group,
            @Nullable Long jobId,
            @Nullable State state,
            AlertRules.@Nullable Event kind) {}

    public boolean isResolved() {
        return resolvedAt != null;
    }

    /** Reads what {@link AlertNews#stored} wrote. */
    public static Alert read(Value alert) {
        Function<Value, Long> id = v -> v.number(0, Long.MAX_VALUE);
        Function<Value, String> text = v -> v.text(Integer.MAX_VALUE);
        Trouble trouble = new Trouble(
                alert.get("kind").choice(AlertRules.Event.class),
                alert.get("groupId").integer(0, Integer.MAX_VALUE),
                alert.get("jobId").or(Trouble.WHOLE_GROUP, id),
                id.apply(alert.get("count")),
                Reasons.phrase(
                        text.apply(alert.get("reason")), alert.get("reasonCode").orNull(Phrase::read)),
                alert.get("runId").orNull(id),
                alert.get("runState").orNull(v -> v.choice(RunState.class)),
                alert.get("flowRunId").orNull(id));
        return new Alert(
                id.apply(alert.get("id")),
                trouble,
                text.apply(alert.get("group")),
                alert.get("job").orNull(text),
                alert.get("flow").bool(),
                alert.get("openedAt").instant(),
                alert.get("lastAt").instant(),
                alert.get("resolvedAt").orNull(Value::instant));
    }

    public Map<String, @Nullable Object> toMap(Locale language) {
        RunState runState = trouble.runState();
        Map<String, @Nullable Object> alert = new LinkedHashMap<>();
        alert.put("id", id);
        alert.put("kind", Words.of(trouble.kind()));
        alert.put("state", Words.of(isResolved() ? State.RESOLVED : State.OPEN));
        alert.put("groupId", trouble.groupId());
        alert.put("group", group);
        alert.put("jobId", job == null ? null : trouble.jobId());
        alert.put("job", job);
        alert.put("flow", flow);
        alert.put("count", trouble.count());
        alert.put("reason", trouble.reason().in(language));
        alert.put("runId", trouble.runId());
        alert.put("runState", runState == null ? null : Words.of(runState));
        alert.put("flowRunId", trouble.flowRunId());
        alert.put("openedAt", openedAt.toString());
        alert.put("lastAt", lastAt.toString());
        alert.put("resolvedAt", resolvedAt == null ? null : resolvedAt.toString());
        return alert;
    }
}
