package io.carillon.input;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of a {@link Shape}. The description is for the OpenAPI document and for editors of job files. */
public record Field<T>(
        String name,
        FieldType<T> type,
        boolean required,
        @Nullable T fallback,
        String description) {
    /** This field of the object, or its default. With neither, the refusal says what is expected. */
    public T from(Value object) {
        Value value = in(object);
        return !value.isPresent() && fallback != null ? fallback : type.reader().apply(value);
    }

    public @Nullable T orNull(Value object) {
        return in(object).orNull(type.reader());
    }

    /** For a default that is only known when the object is read. */
    public T or(Value object, T otherwise) {
        return in(object).or(otherwise, type.reader());
    }

    /** The field as it was given, to refuse it or to ask whether it is there. */
    public Value in(Value object) {
        return object.get(name);
    }

    /** Leaves null out. */
    public void put(Map<String, Object> object, @Nullable T value) {
        if (value != null) {
            object.put(name, type.writer().apply(value));
        }
    }

    public void putUnlessDefault(Map<String, Object> object, T value) {
        put(object, value.equals(fallback) ? null : value);
    }
}
