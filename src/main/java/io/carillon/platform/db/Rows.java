package io.carillon.platform.db;

import io.carillon.input.Value;
import io.carillon.input.Words;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns of a row in the model's types. */
public final class Rows {
    private Rows() {}

    public static Instant instant(Row row, String column) {
        return row.getOffsetDateTime(column).toInstant();
    }

    public static @Nullable Instant instantOrNull(Row row, String column) {
        OffsetDateTime time = row.getOffsetDateTime(column);
        return time == null ? null : time.toInstant();
    }

    public static <E extends Enum<E>> E word(Row row, String column, Class<E> type) {
        return Words.parse(type, row.getString(column));
    }

    public static List<String> texts(Row row, String column) {
        return List.of(row.getArrayOfStrings(column));
    }

    /** A {@code jsonb} column, ready for the model's {@code read}. */
    public static Value json(Row row, String column) {
        Object value = row.getValue(column);
        if (value instanceof JsonArray list) {
            return Value.of(list.getList());
        }
        return Value.of(value instanceof JsonObject object ? object.getMap() : value);
    }
}
