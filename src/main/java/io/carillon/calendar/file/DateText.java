package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The dates in one line of text, however people spell them.
 *
 * @param rest the line with {@link #PLACE} where each date or range stood
 */
record DateText(List<Span> spans, String rest) {
    /** One date or a range, with both ends included. */
    record Span(LocalDate first, LocalDate last) {}

    private record Spelling(Pattern pattern, Function<MatchResult, LocalDate> date) {
        Spelling(String regex, Function<MatchResult, LocalDate> date) {
            this(compile(regex + "(?!\\d)" + MIDNIGHT), date);
        }

        private static Pattern compile(String regex) {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        }
    }

    static final String PLACE = "\uFFFC";

    private static final String MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    private static final String MONTH = "(" + MONTHS + ")(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
    private static final String YEAR = "((?:19|2[01])\\d\\d)";
    private static final String MIDNIGHT =
            "(?:(?:T|,? )(?:12:00(?::00)? ?AM|0?0:00(?::00(?:\\.0+)?)?)(?:Z|[+-]\\d\\d:?\\d\\d)?)?";
    private static final String TO = "(?:\\.{2,3}|[-–—~〜]{1,2}|to|through|until|至|到)";
    private static final String ASIDE = " ?(?:\\([^()]{0,20}\\))? ?";
    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling(YEAR + " ?[-/.年] ?(\\d{1,2}) ?[-/.月] ?(\\d{1,2})(?: ?[日号])?", m -> date(m, 1, 2, 3)),
            new Spelling(YEAR + "(\\d\\d)(\\d\\d)", m -> date(m, 1, 2, 3)),
            new Spelling("(\\d{1,2})\\. ?(\\d{1,2})\\. ?" + YEAR, m -> date(m, 3, 2, 1)),
            new Spelling("(\\d{1,2})[-/](\\d{1,2})[-/]" + YEAR, DateText::eitherOrder),
            new Spelling(DAY + "(?: of |\\. |[-/ ])?" + MONTH + ",?[-/ ]?" + YEAR, m -> date(m, 3, 2, 1)),
            new Spelling(MONTH + "[- ]" + DAY + "(?:, ?|[- ])" + YEAR, m -> date(m, 3, 1, 2)),
            new Spelling(YEAR + "[-/]" + MONTH + "[-/]" + DAY, m -> date(m, 1, 2, 3)));
    private static final Pattern RANGE = Pattern.compile(
            ASIDE + "(?:" + TO + "|/) ?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?", Pattern.CASE_INSENSITIVE);
    private static final Pattern SHORT_END = Pattern.compile(ASIDE + TO + " ?(?:(\\d{1,2})月)?(\\d{1,2})[日号]");
    private static final Pattern LEFT_OVER = Pattern.compile(
            "\\d[-/.]\\d{1,2}[-/.]\\d|\\d[月日号]|" + PLACE + "(?:T|,? )\\d{1,2}:\\d\\d|" + PLACE + ASIDE + TO
                    + " ?(?:\\d++(?![a-z])|" + MONTH + " \\d)|(?:\\d|\\d(?:st|nd|rd|th)|\\d " + MONTH + "|\\d\\.) ?(?:"
                    + TO
                    + "|&|and) ?" + PLACE + "|" + PLACE + "[,、] ?\\d{1,2}[-/]\\d",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern DATE_LIKE = Pattern.compile(
            "(?<!\\d)\\d{1,2}[-/.]\\d|\\d[-/.]\\d{1,2}[-/.]|\\d月|\\d{5}|(?<!\\d)\\d{1,2}[- ]" + MONTH + "\\b|\\b"
                    + MONTH + " \\d{1,2}(?!\\d)|^\\W*\\d{4}[-/.]\\d(?!\\d{3})",
            Pattern.CASE_INSENSITIVE);

    static DateText scan(String line) {
        List<Span> spans = new ArrayList<>();
        StringBuilder rest = new StringBuilder();
        int at = 0;
        while (at < line.length()) {
            Found first = dateAt(line, at);
            if (first == null) {
                rest.append(line.charAt(at++));
            } else {
                Found last = rangeEnd(line, first);
                spans.add(new Span(first.date(), last.date()));
                rest.append(PLACE);
                at = last.end();
            }
        }
        return new DateText(List.copyOf(spans), rest.toString());
    }

    /** Whether some of the line looks like a date, or part of a range, that was not understood. */
    boolean hasUnreadDate() {
        return (spans.isEmpty() ? DATE_LIKE : LEFT_OVER).matcher(rest).find();
    }

    private record Found(LocalDate date, int end) {}

    private static @Nullable Found dateAt(String line, int at) {
        if (at > 0 && Character.isDigit(line.charAt(at - 1))) {
            return null;
        }
        for (Spelling spelling : SPELLINGS) {
            Matcher match = spelling.pattern().matcher(line).region(at, line.length());
            if (match.lookingAt()) {
                return new Found(spelling.date().apply(match), match.end());
            }
        }
        return null;
    }

    private static Found rangeEnd(String line, Found first) {
        Matcher shortEnd = SHORT_END.matcher(line).region(first.end(), line.length());
        if (shortEnd.lookingAt()) {
            int month = shortEnd.group(1) == null ? first.date().getMonthValue() : number(shortEnd, 1);
            int year = first.date().getYear() + (month == 1 && first.date().getMonthValue() == 12 ? 1 : 0);
            return new Found(existing(shortEnd, year, month, number(shortEnd, 2)), shortEnd.end());
        }
        Matcher range = RANGE.matcher(line).region(first.end(), line.length());
        Found last = range.lookingAt() ? dateAt(line, range.end()) : null;
        return last == null ? first : last;
    }

    private static LocalDate eitherOrder(MatchResult match) {
        int first = number(match, 1);
        int second = number(match, 2);
        if (first <= 12 && second <= 12 && first != second) {
            throw new InvalidInput(
                    "",
                    Words.quote(match.group()) + " is ambiguous; write " + date(match, 3, 2, 1) + " or "
                            + date(match, 3, 1, 2));
        }
        return first > 12 ? date(match, 3, 2, 1) : date(match, 3, 1, 2);
    }

    private static LocalDate date(MatchResult match, int year, int month, int day) {
        return existing(match, number(match, year), number(match, month), number(match, day));
    }

    private static LocalDate existing(MatchResult match, int year, int month, int day) {
        try {
            return LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            throw new InvalidInput("", "there is no such date as " + Words.quote(match.group()));
        }
    }

    private static int number(MatchResult match, int group) {
        String text = match.group(group).toLowerCase(Locale.ROOT);
        return Character.isDigit(text.charAt(0)) ? Integer.parseInt(text) : MONTHS.indexOf(text) / 4 + 1;
    }
}
