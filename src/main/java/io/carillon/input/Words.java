package io.carillon.input;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spelling of enum constants, and the phrases that error messages share. */
public final class Words {
    private static final int QUOTED_LENGTH = 80;

    private Words() {}

    /** The one spelling of a constant in JSON, SQL and docs: {@code FIRE_ONCE} is {@code fire_once}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String word) {
        try {
            return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            List<String> known =
                    Arrays.stream(type.getEnumConstants()).map(Words::of).toList();
            throw new InvalidInput("", Phrase.of("input.expected", Phrase.either(known), quote(word)));
        }
    }

    /** {@code a, b or c}. */
    public static String either(List<String> words) {
        int last = words.size() - 1;
        return last < 1 ? String.join("", words) : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }

    /** A value as a refusal shows it: a structure by its kind, and anything else {@link #quote quoted}. */
    public static Phrase shown(@Nullable Object value) {
        if (value instanceof Map) {
            return Phrase.of("input.anObject");
        }
        return value instanceof List ? Phrase.of("input.aList") : Phrase.verbatim(quote(value));
    }

    /** An instant as the clocks of a zone show it, to the second. */
    public static String time(Instant instant, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
    }

    /** A scalar cut short, and in quotes if it is text. */
    public static String quote(@Nullable Object value) {
        String text = String.valueOf(value);
        String shown = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
        return value instanceof String || value instanceof Untyped ? '"' + shown + '"' : shown;
    }

    /** {@code ; did you mean "x"?} if one of the known words is a slip away, else nothing. */
    public static Phrase hint(String word, Collection<String> known) {
        return hintOr(word, known, Phrase.verbatim(""));
    }

    /** As {@link #hint}, but with another help where no known word is near. */
    public static Phrase hintOr(String word, Collection<String> known, Phrase otherwise) {
        if (word.length() > QUOTED_LENGTH) {
            return otherwise;
        }
        return known.stream()
                .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
                .filter(nearest -> distance(word, nearest) <= 2)
                .map(nearest -> Phrase.of("input.hint", quote(nearest)))
                .orElse(otherwise);
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int swap = diagonal + (a.regionMatches(true, i - 1, b, j - 1, 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(swap, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
