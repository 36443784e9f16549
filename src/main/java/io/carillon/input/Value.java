package io.carillon.input;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of an input made of maps, lists and scalars, with the path that errors name. */
public record Value(String path, @Nullable Object raw) {
    private static final int PARSED_LENGTH = 1000;
    private static final int LAST_YEAR = 9999;
    private static final Instant FIRST_INSTANT = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59.999Z");

    public static Value of(@Nullable Object raw) {
        return new Value("", raw);
    }

    public boolean isPresent() {
        return raw != null;
    }

    /** Reads the value if it is there; null counts as absent. */
    public <T> T or(T fallback, Function<Value, T> read) {
        return raw == null ? fallback : read.apply(this);
    }

    public <T> @Nullable T orNull(Function<Value, T> read) {
        return raw == null ? null : read.apply(this);
    }

    /** Text that PostgreSQL can store: no NUL and no half of a surrogate pair. */
    public String text(int maxLength) {
        if (!(raw instanceof String || raw instanceof Untyped)) {
            throw expected(Phrase.of("input.text"));
        }
        String text = raw.toString();
        if (text.length() > maxLength) {
            throw invalid(Phrase.of("input.tooLong", maxLength, text.length()));
        }
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw invalid(Phrase.of("input.unstorable"));
        }
        return text;
    }

    /** Text on one line, not blank, without the spaces around it. */
    public String line(int maxLength) {
        String text = text(maxLength).strip();
        if (text.isEmpty()) {
            throw invalid(Phrase.of("input.blank"));
        }
        if (text.chars().anyMatch(Character::isISOControl)) {
            throw invalid(Phrase.of("input.notOneLine"));
        }
        return text;
    }

    public long number(long min, long max) {

        // The time to parse digits grows with the square of their number.
        if (!(raw instanceof Number
                || (raw instanceof Untyped typed && typed.text().length() <= PARSED_LENGTH))) {
            throw notBetween(min, max);
        }
        long number;
        try {
            number = new BigDecimal(raw.toString()).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw notBetween(min, max);
        }
        if (number < min || number > max) {
            throw notBetween(min, max);
        }
        return number;
    }

    public int integer(int min, int max) {
        return (int) number(min, max);
    }

    public boolean bool() {
        if (raw instanceof Boolean flag) {
            return flag;
        }
        if (raw instanceof Untyped word && word.text().matches("(?i)true|false")) {
            return Boolean.parseBoolean(word.text());
        }
        throw expected(Phrase.of("input.bool"));
    }

    public <E extends Enum<E>> E choice(Class<E> type) {
        return parsed(word -> Words.parse(type, word));
    }

    public Duration duration(Duration min, Duration max) {
        if (raw instanceof Number) {
            throw expected(Phrase.of("input.durationWithUnit", raw));
        }
        Duration duration = parsed(Durations::parse);
        if (duration.compareTo(min) < 0 || duration.compareTo(max) > 0) {
            throw expected(Phrase.of("input.durationBetween", Durations.format(min), Durations.format(max)));
        }
        return duration;
    }

    /** An ISO-8601 instant with its offset, rounded up to the millisecond so that nothing happens before it. */
    public Instant instant() {
        Instant instant = temporal(
                        Phrase.of("input.instant"), text -> OffsetDateTime.parse(text.replaceFirst(" ", "T")))
                .toInstant()
                .plusNanos(999_999)
                .truncatedTo(ChronoUnit.MILLIS);
        // Checked in UTC and after rounding, since that is the form in which it is stored and read again.
        if (instant.isBefore(FIRST_INSTANT) || instant.isAfter(LAST_INSTANT)) {
            throw expected(Phrase.of("input.instantBetween", FIRST_INSTANT, LAST_INSTANT));
        }
        return instant;
    }

    public LocalDate date() {
        Phrase expectation = Phrase.of("input.date");
        LocalDate date = temporal(expectation, LocalDate::parse);
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw expected(expectation);
        }
        return date;
    }

    public ZoneId zone() {
        try {
            return parsed(ZoneId::of);
        } catch (DateTimeException e) {
            throw invalid(Phrase.of("input.badZone", Words.shown(raw), ZoneHints.hint(String.valueOf(raw))));
        }
    }

    /** Short text through a parser whose {@link InvalidInput} is then given this value's path. */
    public <T> T parsed(Function<String, T> parser) {
        String text = text(PARSED_LENGTH).strip();
        try {
            return parser.apply(text);
        } catch (InvalidInput e) {
            throw e.under(path);
        }
    }

    public <T> List<T> list(int maxSize, Function<Value, T> read) {
        if (!(raw instanceof List<?> items)) {
            throw expected(Phrase.of("input.aList"));
        }
        if (items.size() > maxSize) {
            throw invalid(Phrase.of("input.tooManyItems", maxSize, items.size()));
        }
        List<T> values = new ArrayList<>(items.size());
        for (Object item : items) {
            values.add(read.apply(new Value(path + "[" + values.size() + "]", item)));
        }
        return List.copyOf(values);
    }

    /** An object with keys of the user's choice, in their order. */
    public <T> Map<String, T> map(int maxSize, Function<Value, T> read) {
        Map<?, ?> entries = entries();
        if (entries.size() > maxSize) {
            throw invalid(Phrase.of("input.tooManyEntries", maxSize, entries.size()));
        }
        Map<String, T> values = new LinkedHashMap<>();
        entries.keySet().forEach(key -> values.put(String.valueOf(key), read.apply(get(String.valueOf(key)))));
        return values;
    }

    /** Checks that this is an object with none but the known fields, and returns it. */
    public Value object(List<String> known) {
        for (Object key : entries().keySet()) {
            String name = String.valueOf(key);
            if (!known.contains(name)) {
                Phrase others = known.isEmpty() ? Phrase.verbatim("") : Phrase.of("input.others", Phrase.either(known));
                throw get(name).invalid(Phrase.of("input.unknownField", Words.hintOr(name, known, others)));
            }
        }
        return this;
    }

    public Value object(String... known) {
        return object(List.of(known));
    }

    public Value get(String field) {
        return new Value(InvalidInput.join(path, field), entries().get(field));
    }

    public InvalidInput invalid(Phrase reason) {
        return new InvalidInput(path, reason);
    }

    public InvalidInput expected(Phrase what) {
        return invalid(
                raw == null ? Phrase.of("input.required", what) : Phrase.of("input.expected", what, Words.shown(raw)));
    }

    private InvalidInput notBetween(long min, long max) {
        return expected(Phrase.of("input.number", min, max));
    }

    private Map<?, ?> entries() {
        if (raw instanceof Map<?, ?> entries) {
            return entries;
        }
        throw expected(Phrase.of("input.anObject"));
    }

    private <T> T temporal(Phrase expectation, Function<String, T> parser) {
        if (raw instanceof Number) {
            throw expected(expectation);
        }
        try {
            return parsed(parser);
        } catch (DateTimeException e) {
            throw expected(expectation);
        }
    }
}
