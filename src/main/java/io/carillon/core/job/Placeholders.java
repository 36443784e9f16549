package io.carillon.core.job;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the placeholders of a parameter stand for. Substitution is one pass, so a value is never read for placeholders
 * itself, and any other {@code ${...}} stays as it is, for a shell or a template further on.
 *
 * @param messages the result messages of earlier steps, by name
 */
public record Placeholders(
        LocalDate businessDate, ZonedDateTime scheduledAt, String flowParam, Map<String, String> messages) {
    private static final List<String> NAMES = List.of("businessDate", "scheduledAt", "flowParam", "message");
    private static final Pattern ANY = Pattern.compile("(\\$?)\\$\\{ *([A-Za-z_]{1,30})([^}]{0,200})}");
    private static final Pattern DATE = Pattern.compile(" *(?:([+-]) *(\\d{1,4}) *)?(?::(.+))?");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Placeholders SAMPLE =
            new Placeholders(LocalDate.EPOCH, Instant.EPOCH.atZone(ZoneOffset.UTC), "", Map.of());

    /** Refuses a malformed placeholder, and a name that is a slip away from one. */
    public static void check(String text) {
        unescaped(text).forEach(found -> {
            String name = found.group(2);
            if (NAMES.contains(name)) {
                SAMPLE.value(name, found.group(3));
                return;
            }
            boolean shellVariable = name.equals(name.toUpperCase(Locale.ROOT));
            Phrase hint = shellVariable ? Phrase.verbatim("") : Words.hint(name, NAMES);
            if (!hint.toString().isEmpty()) {
                throw new InvalidInput("", Phrase.of("job.noPlaceholder", Words.quote(name), hint));
            }
        });
    }

    /** The steps whose messages the text asks for. */
    public static Set<String> steps(String text) {
        return unescaped(text)
                .filter(found -> found.group(2).equals("message"))
                .map(found -> stepName(found.group(3)))
                .collect(Collectors.toSet());
    }

    public static boolean uses(String text, String name) {
        return unescaped(text).anyMatch(found -> found.group(2).equals(name));
    }

    public static Phrase notEarlier(String step) {
        return Phrase.of("job.notEarlier", Words.quote(step));
    }

    /** Fails with {@link InvalidInput} for a malformed placeholder, or if the result is longer than {@code maxLength}. */
    public String fill(String text, int maxLength) {
        StringBuilder filled = new StringBuilder();
        Matcher found = ANY.matcher(text);
        while (filled.length() <= maxLength && found.find()) {
            String replacement = found.group();
            if (NAMES.contains(found.group(2))) {
                replacement =
                        found.group(1).isEmpty() ? value(found.group(2), found.group(3)) : replacement.substring(1);
            }
            found.appendReplacement(filled, Matcher.quoteReplacement(replacement));
        }
        if (found.appendTail(filled).length() > maxLength) {
            throw new InvalidInput("", Phrase.of("job.longOnceFilled", maxLength));
        }
        return filled.toString();
    }

    private static Stream<MatchResult> unescaped(String text) {
        return ANY.matcher(text).results().filter(found -> found.group(1).isEmpty());
    }

    private String value(String name, String rest) {
        if (name.equals("message")) {
            return messages.getOrDefault(stepName(rest), "");
        }
        if (name.equals("flowParam")) {
            if (!rest.isBlank()) {
                throw malformed("${flowParam}", name + rest);
            }
            return flowParam;
        }
        Matcher parts = DATE.matcher(rest);
        if (!parts.matches()) {
            throw malformed(
                    Phrase.either(List.of("${" + name + "}", "${" + name + ":yyyyMMdd}", "${" + name + "-1:yyyyMMdd}")),
                    name + rest);
        }
        int days = parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1) + parts.group(2));
        String pattern = parts.group(3);
        return name.equals("businessDate")
                ? format(businessDate.plusDays(days), pattern, DateTimeFormatter.ISO_LOCAL_DATE)
                : format(scheduledAt.plusDays(days), pattern, DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    }

    private static String format(TemporalAccessor time, @Nullable String pattern, DateTimeFormatter standard) {
        if (pattern == null) {
            return standard.format(time);
        }
        // These give the right text on most days, and so would fail first at the turn of a year.
        String letters = QUOTED.matcher(pattern).replaceAll("");
        if ((letters.contains("Y") && !letters.contains("w")) || (letters.contains("D") && letters.contains("M"))) {
            throw new InvalidInput("", Phrase.of("job.weekYear", Words.quote(pattern)));
        }
        try {
            return DateTimeFormatter.ofPattern(pattern.strip(), Locale.ENGLISH).format(time);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new InvalidInput(
                    "", Phrase.of("job.badFormat", Words.quote(pattern), String.valueOf(e.getMessage())));
        }
    }

    private static String stepName(String rest) {
        String text = rest.strip();
        if (!text.startsWith(":") || text.length() == 1) {
            throw malformed("${message:STEP}", "message" + rest);
        }
        return text.substring(1).strip();
    }

    private static InvalidInput malformed(Object expected, String inside) {
        return new InvalidInput("", Phrase.of("input.expected", expected, Words.quote("${" + inside + "}")));
    }
}
