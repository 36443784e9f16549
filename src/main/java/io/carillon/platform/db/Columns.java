package io.carillon.platform.db;

import io.carillon.input.Words;
import io.vertx.core.json.Json;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One field of many items as an array parameter, for {@code unnest} or {@code = any}. Typed as {@code Object} so that a
 * lone array is not spread over a call's variable arguments.
 */
public final class Columns {
    private Columns() {}

    public static Object longs(Collection<Long> values) {
        return values.toArray(Long[]::new);
    }

    public static <T> Object longs(Collection<T> items, Function<T, @Nullable Long> field) {
        return column(items, field, new Long[items.size()]);
    }

    public static <T> Object ints(Collection<T> items, Function<T, @Nullable Integer> field) {
        return column(items, field, new Integer[items.size()]);
    }

    public static <T> Object flags(Collection<T> items, Function<T, @Nullable Boolean> field) {
        return column(items, field, new Boolean[items.size()]);
    }

    public static <T> Object texts(Collection<T> items, Function<T, @Nullable String> field) {
        return column(items, field, new String[items.size()]);
    }

    public static <T> Object words(Collection<T> items, Function<T, Enum<?>> field) {
        return texts(items, item -> Words.of(field.apply(item)));
    }

    public static <T> Object instants(Collection<T> items, Function<T, @Nullable Instant> field) {
        return column(items, item -> utc(field.apply(item)), new OffsetDateTime[items.size()]);
    }

    /** Bind as {@code text[]} and cast each element to {@code jsonb}, which keeps a null an SQL NULL. */
    public static <T> Object json(Collection<T> items, Function<T, @Nullable Object> field) {
        return texts(items, item -> {
            Object value = field.apply(item);
            return value == null ? null : Json.encode(value);
        });
    }

    private static @Nullable OffsetDateTime utc(@Nullable Instant instant) {
        return instant == null ? null : instant.atOffset(ZoneOffset.UTC);
    }

    private static <T> Object column(Collection<T> items, Function<T, ?> field, Object[] values) {
        int next = 0;
        for (T item : items) {
            values[next++] = field.apply(item);
        }
        return values;
    }
}
