package io.carillon.cli.client;

import io.carillon.input.Durations;
import io.vertx.core.json.jackson.JacksonCodec;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JSON object from a node. A field that is missing reads as empty, so that a newer or older node still shows. */
record Item(Map<?, ?> fields) {
    /** Unlike Vert.x's default codec, this one starts no object mapper. */
    static final JacksonCodec JSON = new JacksonCodec();

    static Item of(@Nullable Object json) {
        return new Item(json instanceof Map<?, ?> fields ? fields : Map.of());
    }

    String text(String field) {
        return Objects.toString(fields.get(field), "");
    }

    boolean is(String field) {
        return Boolean.TRUE.equals(fields.get(field));
    }

    Item object(String field) {
        return of(fields.get(field));
    }

    List<?> list(String field) {
        return fields.get(field) instanceof List<?> list ? list : List.of();
    }

    List<Item> items(String field) {
        return list(field).stream().map(Item::of).toList();
    }

    Item with(String field, Object value) {
        Map<Object, Object> more = new LinkedHashMap<>(fields);
        more.put(field, value);
        return new Item(more);
    }

    /** Such as {@code billing/settle}. */
    String named(String nameField) {
        return text("group") + "/" + text(nameField);
    }

    /** In this machine's zone, to the second. */
    String time(String field) {
        return text(field).isEmpty() ? "" : Text.time(Instant.parse(text(field)), ZoneId.systemDefault());
    }

    /** From {@code startedAt} to {@code endedAt}. */
    String took() {
        if (text("startedAt").isEmpty() || text("endedAt").isEmpty()) {
            return "";
        }
        Duration took = Duration.between(Instant.parse(text("startedAt")), Instant.parse(text("endedAt")));
        return Durations.format(took.toSeconds() < 10 ? took : Duration.ofSeconds(took.toSeconds()));
    }
}
