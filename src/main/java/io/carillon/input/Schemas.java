package io.carillon.input;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns shapes into JSON Schema, and collects the definitions of those that it has met. */
public final class Schemas {
    private final boolean forFiles;
    private final Map<String, Shape> met = new HashMap<>();
    private final Map<String, Object> definitions = new TreeMap<>();

    private Schemas(boolean forFiles) {
        this.forFiles = forFiles;
    }

    /** For editors of YAML files. The definitions go under {@code $defs}. */
    public static Schemas ofFiles() {
        return new Schemas(true);
    }

    /** For the OpenAPI document. The definitions go under {@code components/schemas}. */
    public static Schemas ofApi() {
        return new Schemas(false);
    }

    public Map<String, Object> reference(Shape shape) {
        Shape known = met.putIfAbsent(shape.title(), shape);
        if (known == null) {
            definitions.put(shape.title(), schema(shape));
        } else if (known != shape) {
            throw new IllegalStateException("two shapes are called " + shape.title());
        }
        return Map.of("$ref", (forFiles ? "#/$defs/" : "#/components/schemas/") + shape.title());
    }

    public Map<String, Object> definitions() {
        return definitions;
    }

    public Map<String, Object> schema(Shape shape) {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("additionalProperties", false);
        List<String> required =
                shape.fields().stream().filter(Field::required).map(Field::name).toList();
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        if (forFiles && shape.alternatives().size() > 1) {
            schema.put(
                    "oneOf",
                    shape.alternatives().stream()
                            .map(name -> Map.of("required", List.of(name)))
                            .toList());
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        shape.fields().forEach(field -> properties.put(field.name(), property(field)));
        schema.put("properties", properties);
        return schema;
    }

    boolean forFiles() {
        return forFiles;
    }

    /** In a file, text is kept as it was typed, so that {@code 0123} needs no quotes. */
    Object textType() {
        return forFiles ? List.of("string", "number", "boolean") : "string";
    }

    /** A generated client would send each {@code default} as if its user had, so the API only tells them in words. */
    private <T> Map<String, Object> property(Field<T> field) {
        Map<String, Object> property = new TreeMap<>(field.type().schema().apply(this));
        String description = field.description();
        T fallback = field.fallback();
        Object usual = fallback == null ? "" : field.type().writer().apply(fallback);
        if (!usual.equals("") && !(usual instanceof Map || usual instanceof List)) {
            if (forFiles) {
                property.put("default", usual);
            } else {
                description = (description.isEmpty() ? "" : description + ". ") + "By default " + usual;
            }
        }
        if (!description.isEmpty()) {
            property.put("description", description);
        }
        return property;
    }
}
