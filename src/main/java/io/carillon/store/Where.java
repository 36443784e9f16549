package io.carillon.store;

import io.carillon.model.GroupScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions and arguments of a statement whose filters are optional. Each combination is a statement of its own,
 * with a plan of its own; {@code $1 is null or ...} would make them share one that suits none.
 */
final class Where {
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> arguments = new ArrayList<>();

    /** Gives the placeholder for the value. */
    String bind(Object value) {
        arguments.add(value);
        return "$" + arguments.size();
    }

    Where and(String condition) {
        conditions.add(condition);
        return this;
    }

    /** Adds the condition, with the value for each {@code ?} in it, unless the value is null. */
    Where and(String condition, @Nullable Object value) {
        return value == null ? this : and(condition.replace("?", bind(value)));
    }

    Where within(GroupScope scope, String column) {
        return and(column + " = any(?)", groups(scope));
    }

    /** The scope's ids as an array argument; null for all groups. */
    static @Nullable Object groups(GroupScope scope) {
        return scope.ids() == null ? null : Columns.ints(scope.ids(), id -> id);
    }

    Object[] arguments() {
        return arguments.toArray();
    }

    @Override
    public String toString() {
        return " " + String.join(" and ", conditions) + " ";
    }
}
