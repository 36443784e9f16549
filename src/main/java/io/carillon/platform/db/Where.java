package io.carillon.platform.db;

import io.carillon.platform.auth.GroupScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The conditions and arguments of a statement whose filters are optional. Each combination is a statement of its own,
 * with a plan of its own; {@code $1 is null or ...} would make them share one that suits none.
 */
public final class Where {
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final Map<String, Object> values = new HashMap<>();

    /** Gives the placeholder for the value. */
    public String bind(Object value) {
        String name = "where" + values.size();
        values.put(name, value);
        return "#{" + name + "}";
    }

    public Where and(String condition) {
        conditions.add(condition);
        return this;
    }

    /** Adds the condition, with the value for each {@code ?} in it, unless the value is null. */
    public Where and(String condition, @Nullable Object value) {
        return value == null ? this : and(condition.replace("?", bind(value)));
    }

    public Where within(GroupScope scope, String column) {
        return and(column + " = any(?)", groups(scope));
    }

    /** The scope's ids as an array argument; null for all groups. */
    public static @Nullable Object groups(GroupScope scope) {
        return scope.ids() == null ? null : Columns.ints(scope.ids(), id -> id);
    }

    Map<String, Object> values() {
        return values;
    }

    @Override
    public String toString() {
        return " " + String.join(" and ", conditions) + " ";
    }
}
