package io.carillon.platform.document;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds maps and lists from a parser's events, within limits, and remembers the line of each entry. */
final class Tree {
    static final String LINE = "line ";

    private static final int MAX_DEPTH = 32;
    private static final int MAX_VALUES = 500_000;
    private static final int MAX_CHARACTERS = 32 << 20;
    private static final String MERGE = "<<";

    /** A value with what it adds to the totals each time that it is used. */
    private record Anchored(@Nullable Object value, long values, long characters) {}

    private final class Open {
        final boolean isMap;
        final @Nullable String anchor;
        final int line;
        final long valuesBefore = values;
        final long charactersBefore = characters;
        final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        final List<@Nullable Object> items = new ArrayList<>();
        final List<Integer> lines = new ArrayList<>();

        @Nullable
        String key;

        Open(boolean isMap, @Nullable String anchor, int line) {
            this.isMap = isMap;
            this.anchor = anchor;
            this.line = line;
        }
    }

    private final Function<String, Object> scalar;
    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private final IdentityHashMap<Object, int[]> lines = new IdentityHashMap<>();
    private int lastLine;
    private long values;
    private long characters;
    private @Nullable Object root;

    Tree(Function<String, Object> scalar) {
        this.scalar = scalar;
    }

    static InvalidInput invalid(int line, Phrase reason) {
        return new InvalidInput(LINE + line, reason);
    }

    @Nullable
    Object root() {
        return root;
    }

    int line(Object container, int position) {
        return Objects.requireNonNull(lines.get(container))[position];
    }

    boolean isOneLine() {
        return lastLine <= 1;
    }

    boolean awaitsKey() {
        Open parent = open.peek();
        return parent != null && parent.isMap && parent.key == null;
    }

    void key(String name, int line) {
        Open parent = open.element();
        if (parent.fields.containsKey(name)) {
            throw invalid(
                    line, Phrase.of("document.duplicateKey", Words.quote(name).replace("\"", "")));
        }
        parent.key = keys.computeIfAbsent(name, first -> first);
        parent.lines.add(line);
    }

    void scalar(@Nullable String text, @Nullable String anchor, int line) {
        int length = text == null ? 0 : text.length();
        count(1, length, line);
        add(new Anchored(text == null ? null : scalar.apply(text), 1, length), anchor, line);
    }

    void alias(String anchor, int line) {
        Anchored target = anchors.get(anchor);
        if (target == null) {
            throw invalid(line, Phrase.of("document.noAnchor"));
        }
        count(target.values(), target.characters(), line);
        add(target, null, line);
    }

    void open(boolean isMap, @Nullable String anchor, int line) {
        if (open.size() == MAX_DEPTH) {
            throw invalid(line, Phrase.of("document.tooDeep", MAX_DEPTH));
        }
        open.push(new Open(isMap, anchor, line));
        // In memory, a map costs as much as several scalars.
        count(2, 0, line);
    }

    void close() {
        Open done = open.pop();
        if (done.fields.containsKey(MERGE)) {
            merge(done);
        }
        Object container = done.isMap ? done.fields : done.items;
        lines.put(container, done.lines.stream().mapToInt(Integer::intValue).toArray());
        add(
                new Anchored(container, values - done.valuesBefore, characters - done.charactersBefore),
                done.anchor,
                done.line);
    }

    /** The map's own fields win, and then the earlier of the merged ones. */
    private void merge(Open map) {
        int position = List.copyOf(map.fields.keySet()).indexOf(MERGE);
        int line = map.lines.remove(position);
        Object merged = map.fields.remove(MERGE);
        List<?> sources = merged instanceof List<?> several ? several : Collections.singletonList(merged);
        for (Object source : sources) {
            if (!(source instanceof Map<?, ?> fields)) {
                throw invalid(line, Phrase.of("document.badMerge"));
            }
            int index = 0;
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                String name = String.valueOf(field.getKey());
                if (!map.fields.containsKey(name)) {
                    map.fields.put(name, field.getValue());
                    map.lines.add(line(fields, index));
                }
                index++;
            }
        }
    }

    private void add(Anchored value, @Nullable String anchor, int line) {
        if (awaitsKey()) {
            throw invalid(line, Phrase.of("document.badKey"));
        }
        if (anchor != null) {
            anchors.put(anchor, value);
        }
        Open parent = open.peek();
        if (parent == null) {
            root = value.value();
        } else if (parent.key != null) {
            parent.fields.put(parent.key, value.value());
            parent.key = null;
        } else {
            parent.items.add(value.value());
            parent.lines.add(line);
        }
    }

    private void count(long moreValues, long moreCharacters, int line) {
        lastLine = line;
        values += moreValues;
        characters += moreCharacters;
        if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
            throw invalid(line, Phrase.of("document.tooLarge", MAX_VALUES, MAX_CHARACTERS));
        }
    }
}
