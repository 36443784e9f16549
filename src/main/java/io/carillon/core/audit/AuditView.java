package io.carillon.core.audit;

import io.carillon.input.Value;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A line of the audit trail. {@code before} and {@code after} are plain maps and lists. */
public record AuditView(
        long id,
        Instant at,
        String who,
        String action,
        String object,
        String name,
        @Nullable String group,
        @Nullable Object before,
        @Nullable Object after) {
    /** Which lines. Null matches any. {@code search} is an object, or a part of its name or of who acted, in any case. */
    public record Filter(
            @Nullable String search,
            @Nullable String who,
            @Nullable String action,
            @Nullable String object,
            @Nullable String group,
            @Nullable Instant from,
            @Nullable Instant to) {
        public static final List<String> FIELDS = List.of("q", "who", "action", "object", "group", "from", "to");

        public static Filter read(Value filter) {
            Function<String, @Nullable String> text = field -> filter.get(field).orNull(v -> v.line(300));
            return new Filter(
                    text.apply("q"),
                    text.apply("who"),
                    text.apply("action"),
                    text.apply("object"),
                    text.apply("group"),
                    filter.get("from").orNull(Value::instant),
                    filter.get("to").orNull(Value::instant));
        }
    }
}
