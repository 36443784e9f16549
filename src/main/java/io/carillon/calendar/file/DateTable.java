package io.carillon.calendar.file;

import io.carillon.calendar.file.ImportOptions.DateOrder;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts rows into titles, a header and rows with dates. A row that might hold a date is never passed over. */
final class DateTable {
    private static final int MOST_TITLES = 1000;
    private static final Pattern REMARK =
            Pattern.compile("(?i)\\W*+(?:(?:grand )?totals?\\P{L}*$|source:|notes?:|sep=|[合总]计|备?注:)");
    private static final Pattern DATE_OF_THE_FILE = Pattern.compile(
            "(?i)[^\\d,;]*(?:\\b(?:exported|generated|printed|updated|as of)(?: on| at| by)?[:, ]|(?:导出|更新|制表)(?:于|日期|时间))");
    private static final Pattern SERIAL = Pattern.compile("\\b[3-7]\\d{4}\\b");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s_.-]+|(?<=[a-z])(?=[A-Z])");

    /** @param section the mark of the heading that it stands under */
    record DatedRow(
            TableRow row, List<DateText> cells, @Nullable DayMark section) {
        DateText cell(int column) {
            return column < cells.size() ? cells.get(column) : new DateText(List.of(), "");
        }

        List<Integer> dateColumns() {
            return IntStream.range(0, cells.size())
                    .filter(column -> !cells.get(column).spans().isEmpty())
                    .boxed()
                    .toList();
        }
    }

    final List<DatedRow> rows = new ArrayList<>();
    final DateOrder order;
    private final FileContents found;
    private @Nullable TableRow header;
    private @Nullable DayMark section;

    DateTable(List<TableRow> all, ImportOptions options, FileContents found) {
        this.found = found;
        order = DateText.order(all, options.dateOrder());
        for (TableRow row : all) {
            if (row.text().codePoints().anyMatch(Character::isLetterOrDigit)) {
                at(row, () -> read(row));
            }
        }
    }

    /** Names the row in an error. */
    static void at(TableRow row, Runnable reading) {
        try {
            reading.run();
        } catch (InvalidInput e) {
            throw DayEntry.at(row.place(), e.phrase());
        }
    }

    static InvalidInput unreadable(String text) {
        Phrase fix =
                SERIAL.matcher(text).find() ? Phrase.of("calendar.formatAsDates") : Phrase.of("calendar.orComment");
        return new InvalidInput("", Phrase.of("calendar.noDate", Words.quote(text), fix));
    }

    boolean hasHeader() {
        return header != null;
    }

    int width() {
        return rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    }

    /** The header in lower-case words, such as {@code is off day} for {@code isOffDay}. Empty if there is none. */
    String words(int column) {
        return header == null
                ? ""
                : BETWEEN_WORDS
                        .matcher(header.cell(column))
                        .replaceAll(" ")
                        .strip()
                        .toLowerCase(Locale.ROOT);
    }

    /** As questions and options name the column: by its header, or else by its number. */
    String name(int column) {
        return header == null || header.cell(column).isEmpty() ? String.valueOf(column + 1) : header.cell(column);
    }

    List<String> names(List<Integer> columns) {
        return columns.stream().map(this::name).toList();
    }

    /** The column that an option names. */
    int column(String option, String given) {
        List<Integer> all = IntStream.range(0, width()).boxed().toList();
        return all.stream()
                .filter(column -> ImportOptions.key(name(column)).equals(ImportOptions.key(given)))
                .findFirst()
                .or(() -> all.stream()
                        .filter(column -> given.equals(String.valueOf(column + 1)))
                        .findFirst())
                .orElseThrow(() -> new InvalidInput(
                        option,
                        Phrase.of("calendar.noSuchColumn", Words.quote(given), ImportQuestion.quoted(names(all)))));
    }

    private void read(TableRow row) {
        String text = row.text();
        List<DateText> cells =
                row.cells().stream().map(cell -> DateText.scan(cell, order)).toList();
        boolean dated = cells.stream().anyMatch(cell -> !cell.spans().isEmpty());
        if (isRemarkOnTheFile(row) || (!dated && REMARK.matcher(text).lookingAt() && !DayMark.isDoubtful(text))) {
            found.notes.add(Phrase.of("calendar.noteRemark", row.place(), Words.quote(text)));
        } else if (dated) {
            rows.add(new DatedRow(row, cells, section));
        } else if (header == null || !row.filled().equals(header.filled())) {
            readHeading(row, cells);
        }
    }

    /** Such as {@code Exported on 2026-12-01}; a row of the table may well have a header or a name with such a word. */
    private static boolean isRemarkOnTheFile(TableRow row) {
        return row.filled().size() <= 2 && DATE_OF_THE_FILE.matcher(row.text()).lookingAt();
    }

    private void readHeading(TableRow row, List<DateText> cells) {
        DayMark heading = row.filled().size() == 1 ? DayMark.exactly(row.text()) : null;
        if (heading != null) {
            section = heading;
            return;
        }
        if (!rows.isEmpty()
                || found.titles.size() >= MOST_TITLES
                || cells.stream().anyMatch(DateText::hasUnreadDate)) {
            throw unreadable(row.text());
        }
        if (row.filled().size() == 1) {
            found.titles.add(row.text());
            return;
        }
        if (header != null) {
            found.titles.add(header.text());
        }
        header = row;
    }
}
