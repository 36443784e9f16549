package io.carillon.jobfile;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills each {@code ${var:NAME}} in the values of a file. That is done after the file is parsed and in one pass, so a
 * variable's value stays text whatever it holds. <code>$${var:NAME}</code> stands for the text itself.
 */
final class Variables {
    static final int MAX_COUNT = 1000;
    /** With no name, it is a slip that would otherwise be stored unfilled. A shell's ${var:-x} is no match. */
    private static final Pattern PLACE =
            Pattern.compile("(\\$?)\\$\\{(?:var:([A-Za-z_][\\w.-]*)}| *vars? *: *[\\p{L}_][^$}]{0,40}}?)");

    private static final Pattern OPENING = Pattern.compile("\\$\\{ *vars? *:");
    private static final int MAX_ADDED = 32 << 20;

    private final Map<String, String> values;
    private long added;

    Variables(Map<String, String> values) {
        this.values = values;
    }

    /** The value with its places filled. What has none is not copied. */
    @Nullable
    Object fill(Value value) {
        return replaced(value, (place, path) -> {
            if (!place.group(1).isEmpty()) {
                return place.group().substring(1);
            }
            String name = place.group(2);
            if (name == null) {
                throw new InvalidInput(path, Phrase.of("jobfile.badPlace", Words.quote(place.group()), "${var:NAME}"));
            }
            String filling = values.get(name);
            if (filling == null) {
                throw new InvalidInput(path, Phrase.of("jobfile.unfilled", name, Words.hint(name, values.keySet())));
            }
            added += filling.length();
            if (added > MAX_ADDED) {
                throw new InvalidInput(path, Phrase.of("jobfile.tooMuchFilled", MAX_ADDED));
            }
            return filling;
        });
    }

    /** For an export, so that stored text which looks like a place comes back as it is. */
    static Object escape(Object settings) {
        return Objects.requireNonNull(replaced(Value.of(settings), (place, path) -> "$" + place.group()));
    }

    private static @Nullable Object replaced(Value value, BiFunction<MatchResult, String, String> replacement) {
        Object raw = value.raw();
        if (!hasPlace(raw)) {
            return raw;
        }
        if (raw instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            fields.keySet().forEach(key -> copy.put(key, replaced(value.get(key.toString()), replacement)));
            return copy;
        }
        if (raw instanceof List) {
            List<@Nullable Object> copy = new ArrayList<>();
            value.list(Integer.MAX_VALUE, item -> item).forEach(item -> copy.add(replaced(item, replacement)));
            return copy;
        }
        String text = PLACE.matcher(String.valueOf(raw))
                .replaceAll(place -> Matcher.quoteReplacement(replacement.apply(place, value.path())));
        return raw instanceof Untyped ? new Untyped(text) : text;
    }

    private static boolean hasPlace(@Nullable Object raw) {
        if (raw instanceof Map<?, ?> fields) {
            return fields.values().stream().anyMatch(Variables::hasPlace);
        }
        return raw instanceof List<?> items
                ? items.stream().anyMatch(Variables::hasPlace)
                : OPENING.matcher(String.valueOf(raw)).find();
    }
}
