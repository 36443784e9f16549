package io.carillon.calendar.file;

import io.carillon.calendar.file.ImportOptions.DateOrder;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dates in one line of text, however people spell them.
 *
 * @param rest the line with {@link #PLACE} where each date or range stood
 */
record DateText(List<Span> spans, String rest) {
    /** One date or a range, with both ends included. */
    record Span(LocalDate first, LocalDate last) {}

    /** The numbers are those of the pattern's groups. */
    private record Spelling(Pattern pattern, int year, int month, int day) {
        Spelling(String regex, int year, int month, int day) {
            this(Pattern.compile(regex + "(?!\\d)" + MIDNIGHT, Pattern.CASE_INSENSITIVE), year, month, day);
        }
    }

    static final String PLACE = "\uFFFC";

    private static final int MONTHS_IN_YEAR = 12;
    private static final String MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    static final String MONTH = "(" + MONTHS + ")(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
    static final String YEAR = "((?:19|2[01])\\d\\d)";
    private static final String MIDNIGHT =
            "(?:(?:T|,? )(?:12:00(?::00)? ?AM|0?0:00(?::00(?:\\.0+)?)?)(?:Z|[+-]\\d\\d:?\\d\\d)?)?";
    private static final String TO = "(?:\\.{2,3}|[-–—~〜]{1,2}|to|through|until|至|到)";
    private static final String ASIDE = " ?(?:\\([^()]{0,20}\\))? ?";
    private static final Spelling EITHER_ORDER = new Spelling("(?<!\\d)(\\d{1,2})[-/](\\d{1,2})[-/]" + YEAR, 3, 2, 1);
    static final String WEEKDAY =
            "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\\b\\.?|(?:星期|周|週)[一二三四五六日天]|[月火水木金土日]曜日?)";
    private static final Pattern DATE_WITH_WEEKDAY = Pattern.compile("(?i)(?:^" + WEEKDAY + ",? )?" + PLACE
            + "(?: ?\\((?:" + WEEKDAY + "|[月火水木金土日])\\)| " + WEEKDAY + "(?= |$))?");
    private static final Pattern EDGES = Pattern.compile("^[\\s,:。-]++|(?<![\\s,:。-])[\\s,:。-]++$");
    private static final Pattern HAS_YEAR = Pattern.compile(YEAR);
    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling(YEAR + " ?[-/.年년] ?(\\d{1,2}) ?[-/.月월] ?(\\d{1,2})(?: ?[日号일])?", 1, 2, 3),
            new Spelling(YEAR + "(\\d\\d)(\\d\\d)", 1, 2, 3),
            new Spelling("(\\d{1,2})\\. ?(\\d{1,2})\\. ?" + YEAR, 3, 2, 1),
            EITHER_ORDER,
            new Spelling(DAY + "(?: of |\\. |[-/ ])?" + MONTH + ",?[-/ ]?" + YEAR, 3, 2, 1),
            new Spelling(MONTH + "[- ]" + DAY + "(?:, ?|[- ])" + YEAR, 3, 1, 2),
            new Spelling(YEAR + "[-/]" + MONTH + "[-/]" + DAY, 1, 2, 3));
    private static final Pattern RANGE = Pattern.compile(
            ASIDE + "(?:" + TO + "|/) ?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?", Pattern.CASE_INSENSITIVE);
    private static final Pattern SHORT_END = Pattern.compile(ASIDE + TO + " ?(?:(\\d{1,2})月)?(\\d{1,2})[日号]");
    private static final Pattern MONTH_AND_DAY = Pattern.compile("(?<=[,;。、和及])(\\d{1,2})月(\\d{1,2})[日号]");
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

    /** The order of day and month that the cells prove or the option gives; either, if no date depends on it. */
    static DateOrder order(List<TableRow> rows, @Nullable DateOrder given) {
        if (given != null) {
            return given;
        }
        List<MatchResult> dates = rows.stream().flatMap(DateText::inEitherOrder).toList();
        boolean dayFirst = dates.stream().anyMatch(date -> number(date, 1) > MONTHS_IN_YEAR);
        boolean monthFirst = dates.stream().anyMatch(date -> number(date, 2) > MONTHS_IN_YEAR);
        for (TableRow row : dayFirst == monthFirst ? rows : List.<TableRow>of()) {
            inEitherOrder(row)
                    .filter(date -> number(date, 1) != number(date, 2))
                    .forEach(date -> {
                        throw new ImportQuestion(
                                "dateOrder",
                                List.of("dmy", "mdy"),
                                Phrase.of("calendar.askDateOrder", row.place(), Words.quote(date.group())));
                    });
        }
        return monthFirst ? DateOrder.MDY : DateOrder.DMY;
    }

    private static Stream<MatchResult> inEitherOrder(TableRow row) {
        return EITHER_ORDER.pattern().matcher(row.text()).results();
    }

    static boolean startsWithDate(String text) {
        return SPELLINGS.stream()
                .anyMatch(spelling -> spelling.pattern().matcher(text).lookingAt());
    }

    static DateText scan(String line, DateOrder order) {
        if (!HAS_YEAR.matcher(line).find()) {
            return new DateText(List.of(), line);
        }
        List<Span> spans = new ArrayList<>();
        StringBuilder rest = new StringBuilder();
        int at = 0;
        while (at < line.length()) {
            Found first = dateAt(line, at, order);
            if (first == null && !spans.isEmpty()) {
                first = withoutYear(line, at, spans.get(spans.size() - 1).last());
            }
            if (first == null) {
                rest.append(line.charAt(at++));
            } else {
                Found last = rangeEnd(line, first, order);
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

    /** Whether a cell beside a date holds another that was not understood, such as one without its year. */
    boolean hasPartOfDate() {
        return LEFT_OVER.matcher(rest).find() || rest.matches("\\d{1,2}[-/]\\d{1,2}");
    }

    /** Whether this is one day and at most its weekday. */
    boolean isOneDate() {
        return spans.size() == 1 && spans.get(0).first().equals(spans.get(0).last()) && words().isEmpty();
    }

    /** What is said beside the dates, but for their weekdays. */
    String words() {
        String words = DATE_WITH_WEEKDAY.matcher(rest).replaceAll(" ");
        return EDGES.matcher(words).replaceAll("");
    }

    private record Found(LocalDate date, int end) {}

    private static @Nullable Found dateAt(String line, int at, DateOrder order) {
        if (at > 0 && Character.isDigit(line.charAt(at - 1))) {
            return null;
        }
        for (Spelling spelling : SPELLINGS) {
            Matcher match = spelling.pattern().matcher(line).region(at, line.length());
            if (match.lookingAt()) {
                boolean monthFirst = spelling.equals(EITHER_ORDER) && order == DateOrder.MDY;
                int month = number(match, monthFirst ? spelling.day() : spelling.month());
                int day = number(match, monthFirst ? spelling.month() : spelling.day());
                return new Found(existing(match, number(match, spelling.year()), month, day), match.end());
            }
        }
        return null;
    }

    /** China's notices give the year once. A later date of the line is in the year that puts it nearest the one before. */
    private static @Nullable Found withoutYear(String line, int at, LocalDate before) {
        Matcher match = MONTH_AND_DAY.matcher(line).region(at, line.length()).useTransparentBounds(true);
        if (!match.lookingAt()) {
            return null;
        }
        int month = number(match, 1);
        int year = before.getYear() + Math.round((before.getMonthValue() - month) / (MONTHS_IN_YEAR + 1f));
        return new Found(existing(match, year, month, number(match, 2)), match.end());
    }

    private static Found rangeEnd(String line, Found first, DateOrder order) {
        Matcher shortEnd = SHORT_END.matcher(line).region(first.end(), line.length());
        if (shortEnd.lookingAt()) {
            int month = shortEnd.group(1) == null ? first.date().getMonthValue() : number(shortEnd, 1);
            int year = first.date().getYear() + (month == 1 && first.date().getMonthValue() == 12 ? 1 : 0);
            return new Found(existing(shortEnd, year, month, number(shortEnd, 2)), shortEnd.end());
        }
        Matcher range = RANGE.matcher(line).region(first.end(), line.length());
        Found last = range.lookingAt() ? dateAt(line, range.end(), order) : null;
        return last == null ? first : last;
    }

    private static LocalDate existing(MatchResult match, int year, int month, int day) {
        try {
            return LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            throw new InvalidInput("", Phrase.of("calendar.noSuchDate", Words.quote(match.group())));
        }
    }

    private static int number(MatchResult match, int group) {
        String text = match.group(group).toLowerCase(Locale.ROOT);
        return Character.isDigit(text.charAt(0)) ? Integer.parseInt(text) : MONTHS.indexOf(text) / 4 + 1;
    }
}
