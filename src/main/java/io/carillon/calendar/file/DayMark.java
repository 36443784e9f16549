package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the words beside a date say of it. */
enum DayMark {
    HOLIDAY,
    WORKING;

    private static final Pattern NOT_WORK =
            Pattern.compile("\\b(?:non|not?(?: a)?|off) ?work(?:ing|day)?(?: days?)?|不[上补補]班|非工作日|停班");
    private static final Pattern HOLIDAY_WORD =
            Pattern.compile("(?:public |bank )?holidays?|(?:days? )?off|closed|休息?日?|放?假|[节節]?假日");
    private static final Pattern WORKING_WORD = Pattern.compile(
            "(?:make ?up )?work(?:ing)?(?: ?days?)?|make ?up(?: days?)?|open|business days?|(?:调休)?[补補上]?班日?|工作日");
    private static final Pattern WORKING_PHRASE =
            Pattern.compile("\\bwork(?:ing)? ?day\\b|\\bmake ?up work|[补補上]班|工作日|(?:^| )班(?: |$)");
    private static final Pattern DOUBTFUL = Pattern.compile("\\bwork(?:ing)?\\b|\\bmake ?up\\b(?! holiday| day off)|班");
    private static final Pattern BRACKETS = Pattern.compile("[()\\[\\]【】「」:]| - ");
    private static final Pattern NOT_LETTERS = Pattern.compile("\\P{L}+");

    /** The mark of text that is nothing but a mark, such as a cell or a heading. */
    static @Nullable DayMark exactly(String text) {
        String words = words(text);
        return WORKING_WORD.matcher(words).matches()
                ? WORKING
                : HOLIDAY_WORD.matcher(words).matches() ? HOLIDAY : null;
    }

    /** A cell that is a mark outweighs the name of the day; a name that may mean either is refused. */
    static DayMark of(List<String> cells, DayMark fallback) {
        List<DayMark> marks = cells.stream()
                .flatMap(BRACKETS::splitAsStream)
                .map(DayMark::exactly)
                .filter(mark -> mark != null)
                .distinct()
                .toList();
        if (marks.size() == 1) {
            return marks.get(0);
        }
        String text = String.join(" ", cells).strip();
        if (marks.isEmpty() && WORKING_PHRASE.matcher(words(text)).find()) {
            return WORKING;
        }
        if (text.contains("\uFFFD")) {
            throw new InvalidInput("", "unreadable characters may hide a working day's mark; save the file in UTF-8");
        }
        if (!marks.isEmpty() || DOUBTFUL.matcher(words(text)).find()) {
            throw new InvalidInput(
                    "",
                    "cannot tell whether " + Words.quote(text) + " is a holiday or a working day; mark it with just one"
                            + " of (holiday) and (work)");
        }
        return fallback;
    }

    DayMark opposite() {
        return this == HOLIDAY ? WORKING : HOLIDAY;
    }

    private static String words(String text) {
        String plain = NOT_LETTERS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ");
        return NOT_WORK.matcher(plain).replaceAll("off").strip();
    }
}
