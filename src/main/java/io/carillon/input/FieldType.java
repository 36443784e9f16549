package io.carillon.input;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A kind of value: how it is read and checked, how it is written back, and its JSON Schema. */
public record FieldType<T>(
        Function<Value, T> reader, Function<T, Object> writer, Function<Schemas, Map<String, Object>> schema) {
    public static final FieldType<Boolean> BOOL = plain(Value::bool, Map.of("type", "boolean"));
    public static final FieldType<Instant> INSTANT = string(Value::instant, Map.of("format", "date-time"));
    public static final FieldType<LocalDate> DATE = string(Value::date, Map.of("format", "date"));
    public static final FieldType<ZoneId> ZONE =
            string(Value::zone, Map.of("examples", List.of("Asia/Shanghai", "UTC")));
    public static final FieldType<Long> ID =
            plain(value -> value.number(1, Long.MAX_VALUE), Map.of("type", "integer", "format", "int64", "minimum", 1));

    private static final Map<String, Object> DURATION = Map.of(
            "type",
            "string",
            "pattern",
            "^(\\d+d)? ?(\\d+h)? ?(\\d+m)? ?(\\d+s)? ?(\\d+ms)?$",
            "examples",
            List.of("500ms", "10s", "5m", "1h30m", "7d"));

    /** See {@link Value#text}. */
    public static FieldType<String> text(int maxLength) {
        return text(maxLength, value -> value.text(maxLength));
    }

    /** See {@link Value#line}. */
    public static FieldType<String> line(int maxLength) {
        return text(maxLength, value -> value.line(maxLength));
    }

    /** Text with rules of its own, which the reader checks along with the length. */
    public static <T> FieldType<T> text(int maxLength, Function<Value, T> reader) {
        return new FieldType<>(
                reader, String::valueOf, schemas -> Map.of("type", schemas.textType(), "maxLength", maxLength));
    }

    public static FieldType<Integer> integer(int min, int max) {
        return plain(value -> value.integer(min, max), Map.of("type", "integer", "minimum", min, "maximum", max));
    }

    public static FieldType<Duration> duration(Duration min) {
        return duration(min, Durations.LONGEST);
    }

    public static FieldType<Duration> duration(Duration min, Duration max) {
        return new FieldType<>(value -> value.duration(min, max), Durations::format, schemas -> DURATION);
    }

    public static <E extends Enum<E>> FieldType<E> choice(Class<E> type) {
        return new FieldType<>(
                value -> value.choice(type),
                Words::of,
                schemas -> Map.of(
                        "type",
                        "string",
                        "enum",
                        Arrays.stream(type.getEnumConstants()).map(Words::of).toList()));
    }

    /** An object of the shape. Fields that the shape does not have are refused before the reader is called. */
    public static <T> FieldType<T> object(Shape shape, Function<Value, T> reader, Function<T, Object> writer) {
        return new FieldType<>(shape.checking(reader), writer, schemas -> schemas.reference(shape));
    }

    /** An object that is only read. */
    public static <T> FieldType<T> object(Shape shape, Function<Value, T> reader) {
        return object(shape, reader, read -> read);
    }

    /** For what no other type describes. The value is written as it is. */
    public static <T> FieldType<T> plain(Function<Value, T> reader, Map<String, Object> schema) {
        return new FieldType<>(reader, read -> read, schemas -> schema);
    }

    public FieldType<List<T>> list(int maxSize) {
        return new FieldType<>(
                value -> value.list(maxSize, reader),
                items -> items.stream().map(writer).toList(),
                schemas -> Map.of("type", "array", "maxItems", maxSize, "items", schema.apply(schemas)));
    }

    /** A list from which repeated items are dropped. */
    public FieldType<List<T>> distinctList(int maxSize) {
        FieldType<List<T>> list = list(maxSize);
        return list.readBy(value -> list.reader.apply(value).stream().distinct().toList());
    }

    /** An object with keys of the user's choice, and values of this type. */
    public FieldType<Map<String, T>> map(int maxSize) {
        return new FieldType<>(
                value -> value.map(maxSize, reader),
                entries -> {
                    Map<String, Object> written = new TreeMap<>();
                    entries.forEach((key, entry) -> written.put(key, writer.apply(entry)));
                    return written;
                },
                schemas -> Map.of(
                        "type", "object", "maxProperties", maxSize, "additionalProperties", schema.apply(schemas)));
    }

    /** The same type with a reader that checks more. */
    public FieldType<T> readBy(Function<Value, T> stricter) {
        return new FieldType<>(stricter, writer, schema);
    }

    /**
     * Also takes a short form, such as one item for a list. Job files show it; the OpenAPI document does not, since
     * generated clients cannot express the choice.
     */
    public FieldType<T> orShort(FieldType<?> shortForm, Function<Value, T> readsBoth) {
        return new FieldType<>(
                readsBoth,
                writer,
                schemas -> schemas.forFiles()
                        ? Map.of("anyOf", List.of(schema.apply(schemas), shortForm.schema.apply(schemas)))
                        : schema.apply(schemas));
    }

    private static <T> FieldType<T> string(Function<Value, T> reader, Map<String, Object> more) {
        Map<String, Object> schema = new TreeMap<>(more);
        schema.put("type", "string");
        return new FieldType<>(reader, String::valueOf, schemas -> schema);
    }
}
