package io.carillon.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The table of an object's fields. Its reader, the job file's JSON Schema and the OpenAPI document all follow from it.
 *
 * <p>A shape is filled while its class is initialized, each field by the constant that reads it, and never changes
 * after that. So the classes of a shape's parts must not use the constants of the whole.
 */
public final class Shape {
    private final String title;
    private final Map<String, Field<?>> fields = new LinkedHashMap<>();
    private final List<String> passedOver = new ArrayList<>();
    private final List<String> accepted = new ArrayList<>();
    private List<String> alternatives = List.of();

    /** The title names it in schemas, and so names a class in generated clients. */
    public Shape(String title) {
        this.title = title;
    }

    public <T> Field<T> required(String name, FieldType<T> type, String description) {
        return add(new Field<>(name, type, true, null, description));
    }

    public <T> Field<T> optional(String name, FieldType<T> type, String description) {
        return add(new Field<>(name, type, false, null, description));
    }

    public <T> Field<T> optional(String name, FieldType<T> type, T fallback, String description) {
        return add(new Field<>(name, type, false, fallback, description));
    }

    /** Adds a field that other shapes have too, or replaces the one of its name. */
    public <T> Field<T> add(Field<T> field) {
        if (fields.put(field.name(), field) == null) {
            accepted.add(field.name());
        }
        return field;
    }

    /** Adds all that the other shapes have. */
    public Shape including(Shape... parts) {
        for (Shape part : parts) {
            part.fields.values().forEach(this::add);
            passingOver(part.passedOver);
            alternatives = part.alternatives.isEmpty() ? alternatives : part.alternatives;
        }
        return this;
    }

    public Shape without(String... names) {
        fields.keySet().removeAll(List.of(names));
        accepted.removeAll(List.of(names));
        alternatives = alternatives.stream().filter(fields::containsKey).toList();
        return this;
    }

    /** Takes and ignores what a reply adds to these fields, so that a reply can be sent back. */
    public Shape passingOver(List<String> names) {
        passedOver.addAll(names);
        accepted.addAll(names);
        return this;
    }

    /** Tells editors of job files that exactly one of these is needed. The reader says so in its own words. */
    public Shape exactlyOneOf(String... names) {
        alternatives = List.of(names);
        return this;
    }

    /** Refuses anything but an object with known fields, and returns it. */
    public Value check(Value object) {
        return object.object(accepted);
    }

    public <T> Function<Value, T> checking(Function<Value, T> read) {
        return object -> read.apply(check(object));
    }

    public String title() {
        return title;
    }

    public List<Field<?>> fields() {
        return List.copyOf(fields.values());
    }

    public List<String> names() {
        return List.copyOf(fields.keySet());
    }

    /** The names of its fields, and those that it passes over. */
    public List<String> accepted() {
        return List.copyOf(accepted);
    }

    List<String> alternatives() {
        return alternatives;
    }
}
