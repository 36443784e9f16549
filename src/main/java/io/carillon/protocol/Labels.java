package io.carillon.protocol;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names with values, such as {@code zone: east}, that an executor has and a job may require. */
public final class Labels {
    public static final int MAX_COUNT = 20;
    public static final int MAX_LENGTH = 63;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._/-]*");

    private Labels() {}

    /** From an object, sorted by name. Absent means none. */
    public static Map<String, String> read(Value labels) {
        Map<String, String> read = new TreeMap<>(labels.or(Map.of(), all -> all.map(MAX_COUNT, Labels::word)));
        for (String name : read.keySet()) {
            if (!word(new Value(labels.path(), name)).equals(name)) {
                throw new Value(labels.path(), name).expected(Phrase.of("protocol.label"));
            }
        }
        return Collections.unmodifiableMap(read);
    }

    /** {@code tier=canary, zone=east}. */
    public static String format(Map<String, String> labels) {
        return new TreeMap<>(labels)
                .entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .collect(Collectors.joining(", "));
    }

    /** A number or a flag counts as its text, since {@code version: 2} is how people write it. */
    private static String word(Value value) {
        Object raw = value.raw();
        String word = (raw instanceof Number || raw instanceof Boolean
                        ? new Value(value.path(), raw.toString())
                        : value)
                .line(MAX_LENGTH);
        if (!WORD.matcher(word).matches()) {
            throw value.expected(Phrase.of("protocol.label"));
        }
        return word;
    }
}
