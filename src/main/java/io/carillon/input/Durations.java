package io.carillon.input;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: {@code 500ms}, {@code 10s}, {@code 5m}, {@code 1h30m}, {@code 7d}. */
public final class Durations {
    /** The limit of most settings. */
    public static final Duration LONGEST = Duration.ofDays(366);

    private record Unit(String suffix, long millis) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000),
            new Unit("h", 3_600_000),
            new Unit("m", 60_000),
            new Unit("s", 1000),
            new Unit("ms", 1));
    private static final Pattern FORM = Pattern.compile(
            "(?:(\\d{1,9})d)? ?(?:(\\d{1,9})h)? ?(?:(\\d{1,9})m)? ?(?:(\\d{1,10})s)? ?(?:(\\d{1,13})ms)?");

    private Durations() {}

    public static Duration parse(String text) {
        Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (text.isBlank() || !parts.matches()) {
            throw new InvalidInput("", Phrase.of("input.expected", Phrase.of("input.duration"), Words.quote(text)));
        }
        long millis = 0;
        for (int i = 0; i < UNITS.size(); i++) {
            String amount = parts.group(i + 1);
            millis += amount == null ? 0 : Long.parseLong(amount) * UNITS.get(i).millis();
        }
        return Duration.ofMillis(millis);
    }

    /** In the largest unit that divides it, so that {@link #parse} gives the same duration back. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        for (Unit unit : UNITS) {
            if (millis != 0 && millis % unit.millis() == 0) {
                return millis / unit.millis() + unit.suffix();
            }
        }
        return "0s";
    }
}
