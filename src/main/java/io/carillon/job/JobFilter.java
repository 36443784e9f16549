package io.carillon.job;

import io.carillon.input.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs. Null matches any.
 *
 * @param q part of the name, description, handler or owner, in any letter case
 */
public record JobFilter(
        @Nullable String group,
        @Nullable String name,
        @Nullable String q,
        @Nullable Boolean enabled,
        @Nullable State state,
        @Nullable String handler,
        @Nullable String calendar) {
    public static final List<String> FIELDS = List.of("group", "name", "q", "enabled", "state", "handler", "calendar");

    public enum State {
        FAILING,
        FINISHED,
        FLAGGED,
        RUNNING,
        WAITING
    }

    public static JobFilter read(Value filter) {
        Function<Value, String> text = v -> v.line(255);
        return new JobFilter(
                filter.get("group").orNull(text),
                filter.get("name").orNull(text),
                filter.get("q").orNull(text),
                filter.get("enabled").orNull(Value::bool),
                filter.get("state").orNull(v -> v.choice(State.class)),
                filter.get("handler").orNull(text),
                filter.get("calendar").orNull(text));
    }
}
