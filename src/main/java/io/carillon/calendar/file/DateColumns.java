package io.carillon.calendar.file;

import io.carillon.calendar.file.DateTable.DatedRow;
import io.carillon.calendar.file.DateText.Span;
import io.carillon.calendar.file.ImportOptions.RangeEnd;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a table that hold its dates, and takes the dates out of them. */
final class DateColumns {
    private static final Pattern END =
            Pattern.compile("(?:date )?(?:end|to|until|through|last)(?: ?(?:date|day))?|dtend|(?:结束|截止)(?:日期?)?");
    private static final Pattern OTHER_DATE =
            Pattern.compile("(?:pre|next|creat|updat|modif|reminder|publish|上一|前一|下一|创建|更新|提醒).*");
    private static final Pattern MIDNIGHT = Pattern.compile("(?i)12:00(?::00)? ?AM|上午 ?12:00(?::00)?|0?0:00(?::00)?");
    private static final Pattern END_OF_DAY = Pattern.compile("(?i)11:59(?::\\d\\d)? ?PM|23:59(?::\\d\\d)?");
    private static final List<String> ENDS = List.of("inclusive", "exclusive");

    private final DateTable table;
    private final ImportOptions options;
    private final FileContents found;
    private final List<DatedLine> lines = new ArrayList<>();

    /** Columns that have been read here, or that hold dates of something else. */
    private final List<Integer> explained = new ArrayList<>();

    DateColumns(DateTable table, ImportOptions options, FileContents found) {
        this.table = table;
        this.options = options;
        this.found = found;
    }

    List<DatedLine> lines() {
        List<Integer> columns = dateColumns();
        if (columns.isEmpty()) {
            table.rows.forEach(row -> DateTable.at(row.row(), () -> readTyped(row)));
        } else if (options.dateColumn() == null
                && columns.size() > 1
                && columns.stream().allMatch(column -> heading(column) != null)) {
            table.rows.forEach(row -> columns.stream()
                    .filter(column -> row.row().cell(column).chars().anyMatch(Character::isDigit))
                    .forEach(column -> DateTable.at(row.row(), () -> readCell(row, column, columns))));
        } else {
            readColumns(columns);
        }
        return lines;
    }

    /** None, if the dates were typed wherever they came and not set in columns. */
    private List<Integer> dateColumns() {
        List<Integer> any = table.rows.stream()
                .flatMap(row -> row.dateColumns().stream())
                .distinct()
                .sorted()
                .toList();
        if (table.hasHeader()) {
            List<Integer> plain = any.stream()
                    .filter(column -> table.rows.stream()
                            .anyMatch(row -> DateText.startsWithDate(row.row().cell(column))))
                    .toList();
            return plain.isEmpty() ? any : plain;
        }
        boolean regular = table.rows.stream().allMatch(row -> row.dateColumns().equals(any));
        boolean onlyDates =
                table.rows.stream().allMatch(row -> row.row().filled().size() == any.size());
        boolean sentence = table.rows.stream()
                .anyMatch(
                        row -> any.stream().anyMatch(column -> !row.cell(column).isOneDate()));
        return regular && (any.size() == 1 || (!sentence && (any.size() == 2 || !onlyDates))) ? any : List.of();
    }

    private void readColumns(List<Integer> columns) {
        Integer end = columns.stream()
                .filter(column -> END.matcher(table.words(column)).matches())
                .findFirst()
                .orElse(null);
        if (end == null && options.end() != null && columns.size() == 2) {
            end = columns.get(1);
        }
        int start = start(columns, end);
        Integer last = end == null || end == start ? null : end;
        found.titles.add(table.words(start));
        found.notes.add(Phrase.of("calendar.noteDates", table.name(start)));
        columns.stream().filter(column -> column != start).forEach(explained::add);
        explained.stream()
                .filter(column -> !column.equals(last))
                .forEach(column -> found.notes.add(Phrase.of("calendar.noteOtherDates", table.name(column))));
        Integer startTime = timeColumn("start time|开始时间");
        Integer endTime = timeColumn("end time|结束时间");
        boolean exclusive = last != null && endTime == null && endsBefore(start, last);
        if (last != null) {
            found.notes.add(Phrase.of("calendar.noteEnds", table.name(last)));
        }
        for (DatedRow row : table.rows) {
            DateTable.at(row.row(), () -> {
                requireWholeDays(row, startTime, endTime);
                if (last == null || row.row().cell(last).isEmpty()) {
                    readCell(row, start, List.of());
                } else {
                    readRange(
                            row,
                            start,
                            last,
                            endTime == null
                                    ? exclusive
                                    : MIDNIGHT.matcher(row.row().cell(endTime)).matches());
                }
            });
        }
    }

    private int start(List<Integer> columns, @Nullable Integer end) {
        if (options.dateColumn() != null) {
            return table.column("dateColumn", options.dateColumn());
        }
        List<Integer> starts = columns.stream()
                .filter(column -> columns.size() == 1
                        || !(column.equals(end)
                                || OTHER_DATE.matcher(table.words(column)).matches()))
                .toList();
        if (starts.size() != 1) {
            List<String> names = table.names(columns);
            throw new ImportQuestion(
                    "dateColumn", names, Phrase.of("calendar.askDateColumn", ImportQuestion.quoted(names)));
        }
        return starts.get(0);
    }

    private @Nullable Integer timeColumn(String header) {
        Integer column = IntStream.range(0, table.width())
                .filter(each -> table.words(each).matches(header))
                .filter(each -> table.rows.stream()
                        .anyMatch(row -> row.cell(each).spans().isEmpty()
                                && !row.row().cell(each).isEmpty()))
                .boxed()
                .findFirst()
                .orElse(null);
        if (column != null) {
            explained.add(column);
            found.notes.add(Phrase.of("calendar.noteTimes", table.name(column)));
        }
        return column;
    }

    private static void requireWholeDays(DatedRow row, @Nullable Integer startTime, @Nullable Integer endTime) {
        String from = startTime == null ? "" : row.row().cell(startTime);
        String to = endTime == null ? "" : row.row().cell(endTime);
        if (!(from.isEmpty() || MIDNIGHT.matcher(from).matches())
                || !(to.isEmpty()
                        || MIDNIGHT.matcher(to).matches()
                        || END_OF_DAY.matcher(to).matches())) {
            throw new InvalidInput("", Phrase.of("calendar.partOfDay"));
        }
    }

    /** People write the last day, and calendar programs the day after. A row that ends on its first day tells. */
    private boolean endsBefore(int start, int end) {
        if (options.end() != null) {
            return options.end() == RangeEnd.EXCLUSIVE;
        }
        List<DatedRow> ranges = table.rows.stream()
                .filter(row -> row.cell(start).isOneDate() && row.cell(end).isOneDate())
                .toList();
        boolean anyOneDay = ranges.size() < table.rows.size()
                || ranges.stream().anyMatch(row -> date(row, start).equals(date(row, end)));
        boolean fromProgram = IntStream.range(0, table.width())
                        .anyMatch(column -> table.words(column).matches("all day.*|dtend|全天.*"))
                || ranges.stream().anyMatch(row -> row.row().cell(end).contains(":"));
        if (!anyOneDay
                && (fromProgram
                        || ranges.stream()
                                .anyMatch(row -> date(row, start).plusDays(1).equals(date(row, end))))) {
            throw new ImportQuestion("end", ENDS, Phrase.of("calendar.askEnd", Words.quote(table.name(end))));
        }
        return false;
    }

    private static LocalDate date(DatedRow row, int column) {
        if (!row.cell(column).isOneDate()) {
            throw DateTable.unreadable(row.row().cell(column));
        }
        return row.cell(column).spans().get(0).first();
    }

    private void readRange(DatedRow row, int start, int end, boolean exclusive) {
        LocalDate first = date(row, start);
        LocalDate last = date(row, end);
        Span span = new Span(first, exclusive && last.isAfter(first) ? last.minusDays(1) : last);
        lines.add(new DatedLine(row.row(), span, others(row, List.of(start)), row.section()));
    }

    private void readCell(DatedRow row, int column, List<Integer> leftOut) {
        DateText text = row.cell(column);
        if (text.spans().isEmpty() || text.hasUnreadDate()) {
            throw DateTable.unreadable(
                    row.row().cell(column).isEmpty()
                            ? row.row().text()
                            : row.row().cell(column));
        }
        if (!table.hasHeader() && row.cells().stream().anyMatch(DateText::hasPartOfDate)) {
            throw DateTable.unreadable(row.row().text());
        }
        DayMark heading = heading(column) == null ? row.section() : heading(column);
        List<String> cells = others(row, leftOut);
        cells.set(column, text.spans().size() == 1 ? text.words() : "");
        add(row.row(), text, cells, heading);
    }

    private void readTyped(DatedRow row) {
        DateText text = DateText.scan(row.row().text(), table.order);
        if (text.hasUnreadDate()) {
            throw DateTable.unreadable(row.row().text());
        }
        List<String> cells = row.cells().stream()
                .map(DateText::words)
                .filter(cell -> !cell.isEmpty())
                .toList();
        add(row.row(), text, text.spans().size() == 1 ? cells : List.of(), row.section());
    }

    private void add(TableRow row, DateText text, List<String> cells, @Nullable DayMark heading) {
        if (text.spans().size() == 1) {
            lines.add(new DatedLine(row, text.spans().get(0), cells, heading));
            return;
        }
        for (Sentence.Part part : Sentence.read(text, row.text())) {
            lines.add(new DatedLine(row, part.span(), cells, part.mark() == null ? heading : part.mark()));
        }
    }

    /** The mark of a column of dates, such as {@code 上班日期}. */
    private @Nullable DayMark heading(int column) {
        return DayMark.exactly(table.words(column).replaceFirst(" dates?$|(?:日期|时间)$", ""));
    }

    private List<String> others(DatedRow row, List<Integer> leftOut) {
        List<String> cells = new ArrayList<>(row.row().cells());
        for (int column = 0; column < cells.size(); column++) {
            if (explained.contains(column) || leftOut.contains(column)) {
                cells.set(column, "");
            }
        }
        return cells;
    }
}
