package io.carillon.xxljob.management;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rewrites a cron to what XXL-JOB takes it to mean. Its admins read each item of a field only as far as it makes sense to
 * them, and drop the rest: {@code Monday-Friday} is Monday, {@code JAN/3} is January, and {@code 5/0} is 5.
 */
final class OldCron {
    private static final int YEAR = 6;
    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2199;

    /** How many values each field has, the year aside. */
    private static final List<Integer> SIZES = List.of(60, 60, 24, 31, 12, 7);

    /** Each of these matches the start of an item. */
    private static final Pattern NAMED = Pattern.compile("[A-Z]{3}(-[A-Z]{3}|#\\d+|L)?");

    private static final Pattern ANY = Pattern.compile("\\?|\\*(?!/)|(\\*?/0+)$");
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,6})(?:-(\\d{1,6}))?(?:/(\\d{1,6})$|(?![\\d/]))");
    private static final Pattern SPECIAL_DAY = Pattern.compile("\\d+[LW#]");

    private OldCron() {}

    /** Gives the cron itself if it needs no change. What XXL-JOB refuses is left for Carillon's parser to refuse. */
    static String meaning(String cron) {
        List<String> fields = List.of(cron.strip().toUpperCase(Locale.ROOT).split("[ \t]+", -1));
        List<String> meant = IntStream.range(0, Math.min(fields.size(), YEAR + 1))
                .mapToObj(field -> field(field, fields.get(field)))
                .toList();
        return meant.equals(fields) ? cron : String.join(" ", meant);
    }

    private static String field(int field, String text) {
        String meant = Arrays.stream(text.split(","))
                .filter(item -> !item.isEmpty())
                .map(item -> item(field, item))
                .collect(Collectors.joining(","));
        return meant.isEmpty() ? text : meant;
    }

    private static String item(int field, String item) {
        Matcher named = NAMED.matcher(item);
        if (named.lookingAt()) {
            return named.group();
        }
        Matcher any = ANY.matcher(item);
        if (any.lookingAt()) {
            return any.group(1) == null ? any.group() : "*";
        }
        Matcher numbers = NUMBERS.matcher(item);
        boolean cutShort = item.matches("\\d+-(\\D.*)?");
        return numbers.lookingAt() && !cutShort && !SPECIAL_DAY.matcher(item).lookingAt()
                ? numbers(field, numbers)
                : item;
    }

    private static String numbers(int field, Matcher numbers) {
        int step = numbers.group(3) == null ? 1 : Integer.parseInt(numbers.group(3));
        boolean range = numbers.group(2) != null;
        if (field < YEAR) {
            return step == 0 || (range && step >= SIZES.get(field)) ? numbers.group(1) : numbers.group();
        }
        int from = Integer.parseInt(numbers.group(1));
        int to = range ? Integer.parseInt(numbers.group(2)) : numbers.group(3) == null ? from : LAST_YEAR;
        if (step == 0) {
            return years(from, from, 1);
        }
        return from >= FIRST_YEAR && Math.max(from, to) <= LAST_YEAR ? numbers.group() : years(from, to, step);
    }

    /** Keeps the years that a cron can name here. If there are none, a year long past says "never" as well. */
    private static String years(int from, int to, int step) {
        int first = from >= FIRST_YEAR ? from : FIRST_YEAR + Math.floorMod(from - FIRST_YEAR, step);
        int last = Math.min(to, LAST_YEAR);
        if (first >= last) {
            return String.valueOf(first == last ? first : FIRST_YEAR);
        }
        return first + "-" + last + (step == 1 ? "" : "/" + step);
    }
}
