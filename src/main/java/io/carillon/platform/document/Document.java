package io.carillon.platform.document;

import io.carillon.input.InvalidInput;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file read into maps, lists and scalars. Its readers refuse with the field {@code line N}. */
public final class Document {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|([^.\\[]+)");

    public enum Format {
        YAML,
        JSON
    }

    private final Tree tree;

    private Document(Tree tree) {
        this.tree = tree;
    }

    /** Every scalar but null is {@link Untyped}. */
    public static Document read(byte[] content, Format format) {
        return read(content, format, Untyped::new);
    }

    /** {@code scalar} makes a value of the text of each scalar but null. */
    public static Document read(byte[] content, Format format, Function<String, Object> scalar) {
        Tree tree = new Tree(scalar);
        if (format == Format.JSON) {
            JsonSource.read(content, tree);
        } else {
            YamlSource.read(content, tree);
        }
        return new Document(tree);
    }

    /** Absent for an empty file. */
    public Value root() {
        return Value.of(tree.root());
    }

    /** The line at which {@link #read} refused a file. 0 if the refusal is of the whole file. */
    public static int lineOf(InvalidInput refusal) {
        return refusal.field().isEmpty() ? 0 : Integer.parseInt(refusal.field().substring(Tree.LINE.length()));
    }

    /** Whether it all stands on one line, as JSON from a program does, so that naming a line tells nothing. */
    public boolean isOneLine() {
        return tree.isOneLine();
    }

    /** The line of a field such as {@code jobs[3].schedule.cron}, or of the nearest one around it. 0 if there is none. */
    public int lineOf(String field) {
        Object at = tree.root();
        int line = 0;
        Matcher step = STEP.matcher(field);
        while (step.find()) {
            if (at instanceof Map<?, ?> map && step.group(2) != null && map.containsKey(step.group(2))) {
                line = tree.line(map, List.copyOf(map.keySet()).indexOf(step.group(2)));
                at = map.get(step.group(2));
            } else if (at instanceof List<?> list
                    && step.group(1) != null
                    && Integer.parseInt(step.group(1)) < list.size()) {
                int index = Integer.parseInt(step.group(1));
                line = tree.line(list, index);
                at = list.get(index);
            } else {
                break;
            }
        }
        return line;
    }
}
