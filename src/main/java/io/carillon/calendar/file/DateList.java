package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads dates typed or exported a line at a time. A line that might hold a date is never passed over in silence. */
final class DateList {
    private static final int LONGEST_LINE = 10_000;
    private static final int MOST_TITLES = 1000;
    private static final Pattern COMMENT = Pattern.compile("^[\"\\s]*(?:#(?![,;\\t])|//|--).*|\\s(?:#\\s|//).*");
    /** A total, or a remark on the file such as the date of its export. */
    private static final Pattern NOTE = Pattern.compile(
            "\\W*+(?:totals?\\P{L}*$|source:|notes?:|sep=|[合总]计|备?注:)"
                    + "|[^\\d,;\\t]*(?:\\b(?:exported|generated|printed|updated|as of)(?: on| at| by)?[:, ]"
                    + "|(?:导出|更新|制表)(?:于|日期|时间))",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern SERIAL = Pattern.compile("\\b[3-7]\\d{4}\\b");
    private static final Pattern DATE_COLUMN = Pattern.compile("(?:.* )?dates?(?: .*)?|datum|start|from|.*日期|开始.*");
    private static final Pattern END_COLUMN =
            Pattern.compile("(?:date )?(?:end|to|until|last)(?: ?(?:date|day))?|(?:结束|截止).*");
    private static final Pattern LENGTH_COLUMN = Pattern.compile("(?:number of )?days|duration|.*天数");
    private static final Pattern YES = Pattern.compile("true|yes|y|1|是");
    private static final Pattern NO = Pattern.compile("false|no|n|0|否");
    private static final Pattern UNEXPLAINED_FLAG = Pattern.compile("true|false|yes|no|是|否");

    private final MarkedDates dates;
    private List<String> header = List.of();
    private DayMark section = DayMark.HOLIDAY;
    private boolean anyDate;
    private int titles;

    DateList(MarkedDates dates) {
        this.dates = dates;
    }

    void read(Iterator<String> lines) {
        for (int i = 0; lines.hasNext(); i++) {
            try {
                readLine(lines.next());
            } catch (InvalidInput e) {
                throw new InvalidInput("", "line " + (i + 1) + ": " + e.reason());
            }
        }
    }

    private void readLine(String typed) {
        if (typed.length() > LONGEST_LINE) {
            throw new InvalidInput("", "at most " + LONGEST_LINE + " characters; put each date on a line of its own");
        }
        String plain = Normalizer.normalize(typed, Normalizer.Form.NFKC).replaceAll(" {2,}", " ");
        String line = COMMENT.matcher(plain).replaceFirst("");
        if (line.codePoints().noneMatch(Character::isLetterOrDigit)
                || NOTE.matcher(line).lookingAt()) {
            return;
        }
        DateText text = DateText.scan(line);
        if (text.hasUnreadDate()) {
            throw unreadable(line);
        }
        List<String> cells = cells(text.rest());
        if (text.spans().isEmpty()) {
            readHeading(line, cells);
        } else {
            DayMark mark = mark(cells);
            spans(text.spans(), cells).forEach(span -> dates.add(span.first(), span.last(), mark));
            anyDate = true;
        }
    }

    /** Whichever separator the file uses; in lower case and without quotes. */
    private static List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || (!quoted && ",;\t|".indexOf(line.charAt(i)) >= 0)) {
                cells.add(line.substring(start, i).replace('"', ' ').strip().toLowerCase(Locale.ROOT));
                start = i + 1;
            } else if (line.charAt(i) == '"') {
                quoted = !quoted;
            }
        }
        return cells;
    }

    private void readHeading(String line, List<String> cells) {
        List<String> names =
                cells.stream().map(cell -> cell.replaceAll("[\\s_-]+", " ")).toList();
        if (!anyDate && ++titles > MOST_TITLES) {
            throw unreadable(line);
        }
        DayMark heading = DayMark.exactly(line);
        if (heading != null) {
            section = heading;
        } else if (names.stream().anyMatch(DATE_COLUMN.asMatchPredicate())) {
            if (anyDate && header.isEmpty()) {
                throw new InvalidInput("", "this header has dates above it; if they are a title, start it with #");
            }
            header = names;
        } else if (anyDate) {
            throw unreadable(line);
        }
    }

    private List<DateText.Span> spans(List<DateText.Span> spans, List<String> cells) {
        DateText.Span first = spans.get(0);
        if (spans.size() == 1) {
            checkLength(first, cells);
            return spans;
        }
        DateText.Span second = spans.get(1);
        if (spans.size() == 2 && header.stream().anyMatch(END_COLUMN.asMatchPredicate())) {
            return List.of(new DateText.Span(first.first(), second.last()));
        }
        boolean ownColumns = header.size() > 1
                && cells.stream().filter(cell -> cell.contains(DateText.PLACE)).count() > 1;
        boolean couldBeRange = spans.size() == 2
                && spans.stream().allMatch(span -> span.first().equals(span.last()))
                && second.first().isAfter(first.first().plusDays(1));
        if (ownColumns || couldBeRange) {
            throw new InvalidInput(
                    "",
                    "cannot tell what " + first.first() + " and " + second.first() + " mean together; write a range as "
                            + first.first() + ".." + second.first() + ", or put each date on a line of its own");
        }
        return spans;
    }

    private void checkLength(DateText.Span span, List<String> cells) {
        for (int i = 0; i < Math.min(header.size(), cells.size()); i++) {
            if (LENGTH_COLUMN.matcher(header.get(i)).matches()
                    && cells.get(i).matches("(?:[2-9]|\\d\\d+)\\D*")
                    && span.first().equals(span.last())) {
                throw new InvalidInput(
                        "", "a length in days is not read; write a range such as 2027-02-06..2027-02-12");
            }
        }
    }

    /** A yes-or-no column, such as is_workday or isOffDay, decides before any words do. */
    private DayMark mark(List<String> cells) {
        for (int i = 0; i < Math.min(header.size(), cells.size()); i++) {
            DayMark column = DayMark.exactly(header.get(i)
                    .replaceFirst("^is ?|^是否", "")
                    .replace("offday", "off")
                    .replace("off day", "off"));
            if (column != null && YES.matcher(cells.get(i)).matches()) {
                return column;
            }
            if (column != null && NO.matcher(cells.get(i)).matches()) {
                return column.opposite();
            }
        }
        if (header.isEmpty() && cells.stream().anyMatch(UNEXPLAINED_FLAG.asMatchPredicate())) {
            throw new InvalidInput("", "cannot tell what yes or no means here; add a header such as date,working");
        }
        return DayMark.of(
                cells.stream().map(cell -> cell.replace(DateText.PLACE, "")).toList(), section);
    }

    private static InvalidInput unreadable(String line) {
        String fix = "Start a comment with #";
        if (SERIAL.matcher(line).find()) {
            fix = "If that is a spreadsheet's day number, format its column as dates";
        } else if (line.chars().filter(c -> c == '"').count() % 2 == 1) {
            fix = "If a cell holds a line break, remove it";
        }
        return new InvalidInput(
                "",
                "expected a date such as 2027-01-31 or a range such as 2027-02-06..2027-02-12; got "
                        + Words.quote(line.strip()) + ". " + fix);
    }
}
