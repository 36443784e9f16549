package io.carillon.input;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that Carillon says to people, kept as a code with arguments until the reader's language is known.
 *
 * <p>The code {@code job.nameTaken} is worded under the key {@code nameTaken} in {@code phrases/job.properties}, and in
 * Chinese in {@code phrases/job_zh.properties}. There {@code {0}} stands for the first argument, and nothing else is
 * special. Codes are stored, so one that a release has stored keeps its meaning and its arguments.
 *
 * @param arguments phrases and texts
 */
public record Phrase(String code, List<Object> arguments) {
    private static final String VERBATIM = "input.verbatim";
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    /** The language of the machine must not stand in for English. */
    private static final ResourceBundle.Control NO_FALLBACK =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    /** An argument that is not a phrase becomes text: an enum constant its word, anything else its string. */
    public static Phrase of(String code, Object... arguments) {
        return new Phrase(code, Arrays.stream(arguments).map(Phrase::argument).toList());
    }

    /** Text that is not Carillon's own, such as a handler's message or a library's error. */
    public static Phrase verbatim(String text) {
        return of(VERBATIM, text);
    }

    /** {@code a, b or c}. */
    public static Phrase either(List<?> items) {
        int last = items.size() - 1;
        return last < 1 ? listing(items) : of("input.or", listing(items.subList(0, last)), items.get(last));
    }

    /** {@code a, b, c}. */
    public static Phrase listing(List<?> items) {
        if (items.size() < 2) {
            return of(VERBATIM, items.isEmpty() ? "" : items.get(0));
        }
        int half = items.size() / 2;
        return of("input.comma", listing(items.subList(0, half)), listing(items.subList(half, items.size())));
    }

    /** Reads what {@link #stored} wrote. */
    public static Phrase read(Value stored) {
        return new Phrase(
                stored.get("code").text(Integer.MAX_VALUE),
                stored.get("arguments")
                        .list(Integer.MAX_VALUE, each -> each.raw() instanceof String text ? text : read(each)));
    }

    /** As maps, lists and texts, for a JSON column. */
    public Map<String, Object> stored() {
        return Map.of(
                "code",
                code,
                "arguments",
                arguments.stream()
                        .map(each -> each instanceof Phrase phrase ? phrase.stored() : each)
                        .toList());
    }

    /** The same phrase with each of its texts changed, such as cut short. */
    public Phrase withTexts(UnaryOperator<String> change) {
        return new Phrase(
                code,
                arguments.stream()
                        .<Object>map(each -> each instanceof Phrase phrase
                                ? phrase.withTexts(change)
                                : change.apply(each.toString()))
                        .toList());
    }

    /** In the language, or else in English. A code that only a newer node knows is shown with its arguments. */
    public String in(Locale language) {
        List<String> texts = arguments.stream()
                .map(each -> each instanceof Phrase phrase ? phrase.in(language) : each.toString())
                .toList();
        int dot = code.indexOf('.');
        try {
            String wording = ResourceBundle.getBundle(
                            "io.carillon.phrases." + code.substring(0, dot), language, NO_FALLBACK)
                    .getString(code.substring(dot + 1));
            return PLACE.matcher(wording)
                    .replaceAll(place -> Matcher.quoteReplacement(texts.get(Integer.parseInt(place.group(1)))));
        } catch (MissingResourceException e) {
            return code + " " + texts;
        }
    }

    /** In English, which logs use. */
    @Override
    public String toString() {
        return in(Locale.ENGLISH);
    }

    private static Object argument(Object value) {
        if (value instanceof Enum<?> constant) {
            return Words.of(constant);
        }
        return value instanceof Phrase ? value : String.valueOf(value);
    }
}
