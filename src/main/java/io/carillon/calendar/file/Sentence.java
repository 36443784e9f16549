package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text with several dates: a plain list of them, or clauses that each end in a mark, as in China's notices. */
final class Sentence {
    private static final Pattern ASIDE = Pattern.compile("\\((?:农历|星期|周|除夕)[^()" + DateText.PLACE + "]{0,20}\\)");
    private static final Pattern BETWEEN_CLAUSES = Pattern.compile("[。,;]");
    private static final Pattern LEAD_IN = Pattern.compile("^[^" + DateText.PLACE + "]*:");
    private static final Pattern FILLER = Pattern.compile("[" + DateText.PLACE + "、和及与&\\s]|\\band\\b|共?\\d+天");

    private static final Pattern LISTED = Pattern.compile("[、和及与&]|\\band\\b");

    record Part(DateText.Span span, @Nullable DayMark mark) {}

    private Sentence() {}

    static List<Part> read(DateText text, String typed) {
        List<Part> parts = new ArrayList<>();
        int dates = 0;
        for (String clause : BETWEEN_CLAUSES.split(ASIDE.matcher(text.rest()).replaceAll(""), -1)) {
            int here = (int)
                    clause.chars().filter(c -> c == DateText.PLACE.charAt(0)).count();
            dates += here;
            String words = FILLER.matcher(LEAD_IN.matcher(clause).replaceFirst(""))
                    .replaceAll(" ")
                    .strip();
            DayMark mark = DayMark.exactly(words);
            if (mark != null && here > 0) {
                text.spans().subList(parts.size(), dates).forEach(span -> parts.add(new Part(span, mark)));
            } else if (DayMark.isDoubtful(clause) || (here > 0 && !words.isEmpty()) || mark != null) {
                throw unclear(typed);
            }
        }
        if (parts.isEmpty() && (LISTED.matcher(text.rest()).find() || !couldBeRange(text.spans()))) {
            return text.spans().stream().map(span -> new Part(span, null)).toList();
        }
        if (parts.size() < dates) {
            throw unclear(typed);
        }
        return parts;
    }

    private static boolean couldBeRange(List<DateText.Span> spans) {
        return spans.size() == 2
                && spans.stream().allMatch(span -> span.first().equals(span.last()))
                && spans.get(1).first().isAfter(spans.get(0).first().plusDays(1));
    }

    private static InvalidInput unclear(String typed) {
        return new InvalidInput("", Phrase.of("calendar.severalDates", Words.quote(typed)));
    }
}
