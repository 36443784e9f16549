package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of a CSV file. A typed list is one too, often of a single column. */
final class TextRows {
    private static final int LONGEST_LINE = 10_000;
    private static final Pattern COMMENT =
            Pattern.compile("^\\h*(?:#(?![,;\\t|])|//|--(?!-*\\|)).*|^[^\"]*?\\h(#\\h|//)");
    private static final Pattern ENDS_IN_MONTH_AND_DAY =
            Pattern.compile("(?i)(?:.* )?" + DateText.MONTH + " \\d{1,2}(?:st|nd|rd|th)?");
    private static final Pattern PART_OF_DATE = Pattern.compile("\\d[-/.月]\\d|\\d{8}");
    private static final Pattern STARTS_WITH_YEAR = Pattern.compile(DateText.YEAR + "(?: .*|\\.\\..*)?");

    private TextRows() {}

    static List<TableRow> read(String text, FileContents found) {
        if (text.lines().count() > TableRow.MOST_ROWS) {
            throw TableRow.tooLarge();
        }
        List<String> lines =
                text.lines().map(line -> withoutComment(line, found)).toList();
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter(lines))
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        List<TableRow> rows = new ArrayList<>();
        long line = 1;
        long cells = 0;
        try (CSVParser parser = CSVParser.parse(String.join("\n", lines), format)) {
            for (CSVRecord record : parser) {
                cells += record.size();
                if (cells > TableRow.MOST_CELLS) {
                    throw TableRow.tooLarge();
                }
                rows.add(new TableRow(Phrase.of("calendar.line", line), withWholeDates(record)));
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw DayEntry.at(Phrase.of("calendar.line", line), Phrase.of("calendar.openQuote"));
        }
        return rows;
    }

    /** A comment that calls its line's date a working day stays, to be read or asked about as a name is. */
    private static String withoutComment(String line, FileContents found) {
        if (line.length() > LONGEST_LINE) {
            throw new InvalidInput("", Phrase.of("calendar.longLine", LONGEST_LINE));
        }
        var comment = COMMENT.matcher(line);
        if (!comment.lookingAt()) {
            return line;
        }
        if (comment.start(1) < 0) {
            if (DayMark.saysWorking(line) && !PART_OF_DATE.matcher(line).find()) {
                found.workingComment = TableRow.plain(line);
            }
            return "";
        }
        String said = line.substring(comment.end(1));
        return line.substring(0, comment.start(1)) + (DayMark.saysWorking(said) ? "(" + said.strip() + ")" : "");
    }

    /** The one on most lines. A comma also stands inside names, so it loses a tie. */
    private static char delimiter(List<String> lines) {
        List<String> unquoted =
                lines.stream().map(line -> line.replaceAll("\"[^\"]*+\"", "")).toList();
        return List.of('\t', ';', '|', ',').stream()
                .max(Comparator.comparingLong(each -> unquoted.stream()
                        .filter(line -> line.indexOf(each) >= 0)
                        .count()))
                .orElseThrow();
    }

    /** People type {@code January 31, 2027} without quotes. */
    private static List<String> withWholeDates(CSVRecord record) {
        List<String> cells = new ArrayList<>();
        for (String cell : record) {
            int last = cells.size() - 1;
            if (last >= 0
                    && STARTS_WITH_YEAR.matcher(cell).matches()
                    && ENDS_IN_MONTH_AND_DAY.matcher(cells.get(last)).matches()) {
                cells.set(last, cells.get(last) + ", " + cell);
            } else {
                cells.add(cell);
            }
        }
        return cells;
    }
}
