package io.carillon.platform.db;

import io.carillon.input.Words;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.SqlResult;
import io.vertx.sqlclient.Tuple;
import io.vertx.sqlclient.templates.RowMapper;
import io.vertx.sqlclient.templates.SqlTemplate;
import io.vertx.sqlclient.templates.TupleMapper;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A SQL template with {@code #{names}}, and their values. A name without a value fails, where Vert.x would bind NULL. */
public final class Statement {
    private static final TupleMapper<Map<String, @Nullable Object>> STRICT = (nameAt, size, values) -> {
        Tuple tuple = Tuple.tuple();
        for (int i = 0; i < size; i++) {
            String name = nameAt.apply(i);
            if (!values.containsKey(name)) {
                throw new IllegalArgumentException("No value for #{" + name + "}");
            }
            tuple.addValue(values.get(name));
        }
        return tuple;
    };

    private final SqlConnection connection;
    private final String sql;
    private final Map<String, @Nullable Object> values = new HashMap<>();

    Statement(SqlConnection connection, String sql) {
        this.connection = connection;
        this.sql = sql;
    }

    /** An enum constant is bound as its word, and a map as JSON. Arrays come from {@link Columns}. */
    public Statement with(String name, @Nullable Object value) {
        values.put(name, bindable(value));
        return this;
    }

    /** Adds the values of the conditions that were written into the statement. */
    public Statement with(Where where) {
        where.values().forEach(this::with);
        return this;
    }

    /** Gives the number of rows changed. */
    public Future<Integer> execute() {
        return SqlTemplate.forUpdate(connection, sql)
                .mapFrom(STRICT)
                .execute(values)
                .map(SqlResult::rowCount);
    }

    public <T> Future<List<T>> list(RowMapper<T> mapper) {
        return SqlTemplate.forQuery(connection, sql)
                .mapFrom(STRICT)
                .collecting(Collectors.mapping(mapper::map, Collectors.toList()))
                .execute(values)
                .map(SqlResult::value);
    }

    public <T> Future<Optional<T>> first(RowMapper<T> mapper) {
        return list(mapper).map(rows -> rows.stream().findFirst());
    }

    /** For a statement that always gives a row. */
    public <T> Future<T> one(RowMapper<T> mapper) {
        return list(mapper).map(rows -> rows.get(0));
    }

    private static @Nullable Object bindable(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Map<?, ?> map) {
            JsonObject json = new JsonObject();
            map.forEach((key, each) -> json.put(String.valueOf(key), each));
            return json;
        }
        return value instanceof Enum<?> constant ? Words.of(constant) : value;
    }
}
