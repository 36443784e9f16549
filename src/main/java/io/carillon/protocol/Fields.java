package io.carillon.protocol;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Typed fields of a message. Unlike {@code Value} it builds no paths, because every run passes through it. */
final class Fields {
    private static final Phrase TEXT = Phrase.of("input.text");
    private static final Phrase LIST = Phrase.of("input.aList");
    static final Phrase OBJECT = Phrase.of("input.anObject");

    private Fields() {}

    static long number(JsonObject json, String key) {
        Object value = json.getValue(key);
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        throw new Value(key, value).expected(Phrase.of("protocol.wholeNumber"));
    }

    static long number(JsonObject json, String key, long fallback) {
        return json.getValue(key) == null ? fallback : number(json, key);
    }

    static int integer(JsonObject json, String key, int fallback) {
        long value = number(json, key, fallback);
        if (value != (int) value) {
            throw new Value(key, value).expected(Phrase.of("protocol.intNumber"));
        }
        return (int) value;
    }

    static String text(JsonObject json, String key) {
        return typed(key, json.getValue(key), String.class, TEXT);
    }

    static String text(JsonObject json, String key, String fallback) {
        return json.getValue(key) == null ? fallback : text(json, key);
    }

    static @Nullable String textOrNull(JsonObject json, String key) {
        return json.getValue(key) == null ? null : text(json, key);
    }

    static boolean flag(JsonObject json, String key) {
        return new Value(key, json.getValue(key)).or(false, Value::bool);
    }

    static @Nullable JsonObject objectOrNull(JsonObject json, String key) {
        Object value = json.getValue(key);
        return value == null ? null : typed(key, value, JsonObject.class, OBJECT);
    }

    static <T> List<T> objects(JsonObject json, String key, Function<JsonObject, T> read) {
        return list(key, json.getValue(key), item -> read.apply(typed("", item, JsonObject.class, OBJECT)));
    }

    /** Counts the items of these lists together. */
    static void requireAtMost(int most, JsonObject json, String... keys) {
        int items = 0;
        for (String key : keys) {
            items += json.getValue(key) instanceof JsonArray list ? list.size() : 0;
        }
        if (items > most) {
            throw new InvalidInput(String.join(", ", keys), Phrase.of("input.tooManyItems", most, items));
        }
    }

    static List<Long> ids(JsonObject json, String key) {
        return list(
                key,
                json.getValue(key),
                id -> typed("", id, Number.class, Phrase.of("protocol.runId")).longValue());
    }

    static List<String> texts(JsonObject json, String key) {
        return list(key, json.getValue(key), item -> typed("", item, String.class, TEXT));
    }

    static <T> List<T> list(String key, @Nullable Object value, Function<Object, T> read) {
        if (value == null) {
            return List.of();
        }
        JsonArray items = typed(key, value, JsonArray.class, LIST);
        List<T> values = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            try {
                values.add(read.apply(items.getValue(i)));
            } catch (InvalidInput e) {
                throw e.under(key + "[" + i + "]");
            }
        }
        return values;
    }

    static <T> T typed(String key, @Nullable Object value, Class<T> type, Phrase expectation) {
        if (!type.isInstance(value)) {
            throw new Value(key, value).expected(expectation);
        }
        return type.cast(value);
    }

    static <T> JsonArray array(List<T> items, Function<T, Object> write) {
        List<Object> values = new ArrayList<>(items.size());
        items.forEach(item -> values.add(write.apply(item)));
        return new JsonArray(values);
    }

    static void putUnless(JsonObject json, String key, long value, long fallback) {
        if (value != fallback) {
            json.put(key, value);
        }
    }

    static void putIfPresent(JsonObject json, String key, @Nullable Object value) {
        if (value != null) {
            json.put(key, value);
        }
    }
}
