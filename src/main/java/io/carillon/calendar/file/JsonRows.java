package io.carillon.calendar.file;

import io.carillon.input.Phrase;
import io.carillon.platform.document.Document;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lists of dated items in a JSON file, each as a table with a header. */
final class JsonRows {
    private static final int MOST_COLUMNS = 100;
    private static final Pattern MONTH_AND_DAY = Pattern.compile("\\d\\d-?\\d\\d");

    private final Map<String, List<TableRow>> tables = new LinkedHashMap<>();

    /** By the keys that lead to each list, joined by dots. */
    static Map<String, List<TableRow>> read(String text) {
        JsonRows rows = new JsonRows();
        rows.search(
                "",
                Document.read(text.getBytes(StandardCharsets.UTF_8), Document.Format.JSON, scalar -> scalar)
                        .root()
                        .raw());
        return rows.tables;
    }

    private void search(String path, @Nullable Object value) {
        if (value instanceof List<?> items
                && (items.stream().anyMatch(JsonRows::isDated) || isMarkedList(path, items))) {
            add(path, items.stream().map(item -> fields("date", item)).toList());
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                search(join(path, i + 1), items.get(i));
            }
        } else if (value instanceof Map<?, ?> map) {
            searchObject(path, map);
        }
    }

    /** What stands under a key such as {@code workdays} is meant as dates, and is refused if it cannot be read so. */
    private static boolean isMarkedList(String path, List<?> items) {
        return DayMark.exactly(path.substring(path.lastIndexOf('.') + 1)) != null
                && items.stream().anyMatch(item -> item instanceof String);
    }

    private void searchObject(String path, Map<?, ?> map) {
        if (map.get("fields") instanceof List<?> header && map.get("items") instanceof List<?> items) {
            // Tushare's API gives a table as its header and its rows.
            List<TableRow> rows = new ArrayList<>(List.of(row(path, 0, header)));
            items.forEach(item -> rows.add(row(path, rows.size(), item instanceof List<?> cells ? cells : List.of())));
            tables.put(path, rows);
        } else if (map.keySet().stream().anyMatch(JsonRows::isDated)) {
            add(path, map.entrySet().stream().map(JsonRows::keyedByDate).toList());
        } else if (map.values().stream().anyMatch(item -> item instanceof Map && isDated(item))) {
            add(path, map.values().stream().map(item -> fields("date", item)).toList());
        } else {
            map.forEach((key, inner) -> search(join(path, key), inner));
        }
    }

    private static Map<String, String> keyedByDate(Map.Entry<?, ?> entry) {
        Map<String, String> fields = new LinkedHashMap<>(Map.of("date", String.valueOf(entry.getKey())));
        fields("value", entry.getValue()).forEach(fields::putIfAbsent);
        return fields;
    }

    private void add(String path, List<Map<String, String>> items) {
        List<String> header = items.stream()
                .flatMap(item -> item.keySet().stream())
                .distinct()
                .toList();
        if (header.size() > MOST_COLUMNS || (long) header.size() * items.size() > TableRow.MOST_CELLS) {
            throw DayEntry.at(
                    Phrase.verbatim(path), Phrase.of("calendar.tooManyFields", MOST_COLUMNS, TableRow.MOST_CELLS));
        }
        List<TableRow> rows = new ArrayList<>(List.of(row(path, 0, header)));
        items.forEach(item ->
                rows.add(row(path, rows.size(), header.stream().map(item::get).toList())));
        tables.put(path, rows);
    }

    private static TableRow row(String path, int number, List<?> cells) {
        return new TableRow(
                Phrase.verbatim(path + "[" + (number - 1) + "]"),
                cells.stream().map(JsonRows::text).toList());
    }

    /** The fields of an inner object are named like {@code type.name}. */
    private static Map<String, String> fields(String scalarName, @Nullable Object item) {
        Map<String, String> fields = new LinkedHashMap<>();
        if (item instanceof Map<?, ?> map) {
            map.forEach((key, value) -> fields("", value)
                    .forEach((inner, text) ->
                            fields.put(inner.isEmpty() ? String.valueOf(key) : key + "." + inner, text)));
        } else if (item instanceof List<?> cells && !scalarName.isEmpty()) {
            cells.forEach(cell -> fields.put("#" + (fields.size() + 1), text(cell)));
        } else {
            fields.put(scalarName, text(item));
        }
        return fields;
    }

    private static String text(@Nullable Object value) {
        return value instanceof List<?> items
                ? items.stream().map(JsonRows::text).collect(Collectors.joining(", "))
                : Objects.toString(value, "");
    }

    /** An object with a list or map of dated items inside is no item itself, even if it has a date of its own. */
    private static boolean isDated(@Nullable Object item) {
        if (item instanceof Map<?, ?> map) {
            return map.keySet().stream()
                            .noneMatch(key -> isDated(key)
                                    || MONTH_AND_DAY
                                            .matcher(String.valueOf(key))
                                            .matches())
                    && map.values().stream().anyMatch(value -> !(value instanceof List) && isDated(value))
                    && map.values().stream().noneMatch(value -> value instanceof List && isDated(value));
        }
        return item instanceof List<?> items
                ? items.stream().anyMatch(JsonRows::isDated)
                : item instanceof String text && DateText.startsWithDate(text);
    }

    private static String join(String path, Object key) {
        return path.isEmpty() ? String.valueOf(key) : path + "." + key;
    }
}
