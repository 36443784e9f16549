package io.carillon.calendar.file;

import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a table into entries. Every column becomes the flag, part of the name, a note or a question. */
final class TableEntries {
    private static final String NO_FLAG = "none";
    private static final Pattern NO_NAME = Pattern.compile("(?i)|-+|n/?a|nan|none|null|无");
    private static final String CODE = "(?<code>[a-z]|-?\\d|true|false|yes|no|是|否)";
    private static final List<Pattern> NAME_AND_CODE =
            List.of(Pattern.compile("(?i)(?<name>.+) " + CODE), Pattern.compile("(?i)" + CODE + " (?<name>.+)"));

    private final DateTable table;
    private final ImportOptions options;
    private final FileContents found;
    private final List<TableColumn> names = new ArrayList<>();
    private final List<TableColumn> flags = new ArrayList<>();

    TableEntries(List<TableRow> rows, ImportOptions options, FileContents found) {
        this.table = new DateTable(rows, options, found);
        this.options = options;
        this.found = found;
    }

    /** @param division keeps only the rows that hold there */
    void read(@Nullable String division) {
        List<DatedLine> all = new DateColumns(table, options, found).lines();
        List<DatedLine> lines = division == null ? all : Divisions.within(division, all, table, found);
        if (lines.isEmpty()) {
            return;
        }
        List<TableColumn> columns = columns(lines);
        TableColumn chosen = chosenFlag(columns);
        List<LocalDate> dates = lines.stream().map(line -> line.span().first()).toList();
        for (TableColumn column : columns) {
            if (column.isLength()) {
                refuseLengths(column, lines);
            } else if (!column.equals(chosen) && !column.values().equals(Set.of(""))) {
                sort(column, dates);
            }
        }
        TableColumn flag = options.flagColumn() == null ? onlyFlag() : chosen;
        flags.stream()
                .filter(other -> !other.equals(flag))
                .forEach(other -> found.notes.add(Phrase.of("calendar.noteNotFlag", other.name())));
        if (flag != null) {
            found.notes.add(Phrase.of("calendar.noteFlag", flag.name()));
        }
        FlagValues values = flag == null ? null : new FlagValues(flag, lines, options);
        for (int i = 0; i < lines.size(); i++) {
            add(lines.get(i), name(i), values == null ? null : values.kind(i));
        }
    }

    private List<TableColumn> columns(List<DatedLine> lines) {
        List<TableColumn> columns = new ArrayList<>();
        int width = table.width();
        if ((long) width * lines.size() > TableRow.MOST_CELLS) {
            throw TableRow.tooLarge();
        }
        for (int i = 0; i < width; i++) {
            int column = i;
            columns.add(column(
                    table.name(i),
                    table.words(i),
                    lines.stream().map(line -> line.cell(column)).toList()));
        }
        // Where only spaces part the columns, a flag stands at one end of each name.
        for (Pattern pattern : width == 1 ? NAME_AND_CODE : List.<Pattern>of()) {
            List<Matcher> parts =
                    columns.get(0).cells().stream().map(pattern::matcher).toList();
            if (parts.stream().allMatch(Matcher::matches)
                    && parts.stream().map(each -> each.group("code")).distinct().count() <= 2) {
                return List.of(
                        column(
                                "1",
                                "",
                                parts.stream().map(each -> each.group("name")).toList()),
                        column(
                                "2",
                                "",
                                parts.stream().map(each -> each.group("code")).toList()));
            }
        }
        return columns;
    }

    private static TableColumn column(String name, String header, List<String> cells) {
        return new TableColumn(
                name,
                header,
                cells,
                cells.stream().map(ImportOptions::key).collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    private @Nullable TableColumn chosenFlag(List<TableColumn> columns) {
        String given = options.flagColumn();
        if (given == null || given.equalsIgnoreCase(NO_FLAG)) {
            return null;
        }
        return columns.stream()
                .filter(column -> column.name().equals(given))
                .findFirst()
                .orElseGet(() -> columns.get(table.column("flagColumn", given)));
    }

    private void refuseLengths(TableColumn column, List<DatedLine> lines) {
        for (int i = 0; i < lines.size(); i++) {
            DateText.Span span = lines.get(i).span();
            if (!column.cells().get(i).matches("|1(?:\\.0)?[\\p{L} ]*")
                    && span.first().equals(span.last())) {
                throw DayEntry.at(lines.get(i).row().place(), Phrase.of("calendar.length"));
            }
        }
        found.notes.add(Phrase.of("calendar.noteIncidental", column.name()));
    }

    private void sort(TableColumn column, List<LocalDate> dates) {
        boolean marksOnly =
                column.values().stream().allMatch(value -> value.isEmpty() || column.meaning(value) != null);
        boolean firstText = names.isEmpty() && !column.isHeadedAsClasses() && !column.isPlaces();
        // A file of nothing but make-up days has the same flag in every row.
        boolean mayMark = column.varies()
                || (dates.size() > 1 && !column.isPlaces() && dates.stream().allMatch(DayEntry::isWeekend));
        if (column.isIncidental(dates)) {
            found.notes.add(Phrase.of("calendar.noteIncidental", column.name()));
        } else if (marksOnly || column.isYesOrNo() || (mayMark && column.isCodes() && !column.isHeadedOnlyAsNames())) {
            flags.add(column);
        } else if (column.isHeadedAsNames() || (firstText && column.holdsNames())) {
            names.add(column);
            found.titles.add(column.header());
            found.notes.add(Phrase.of("calendar.noteNames", column.name()));
        } else if (column.varies()
                || DayMark.isDoubtful(column.header() + " " + column.cells().get(0))) {
            flags.add(column);
        } else {
            found.notes.add(Phrase.of("calendar.noteConstant", column.name()));
        }
    }

    /** The one column that can be the flag, or several that say the same. */
    private @Nullable TableColumn onlyFlag() {
        for (TableColumn column : flags) {
            if (column.isPlaces()) {
                List<String> places = Divisions.named(column);
                throw new ImportQuestion(
                        "division",
                        places,
                        Phrase.of("calendar.askPlace", Words.quote(column.name()), ImportQuestion.quoted(places)));
            }
        }
        if (flags.stream().skip(1).allMatch(other -> agree(flags.get(0), other))) {
            return flags.isEmpty() ? null : flags.get(0);
        }
        List<String> choices =
                new ArrayList<>(flags.stream().map(TableColumn::name).toList());
        Phrase asked = Phrase.of("calendar.askFlagColumn", ImportQuestion.quoted(choices));
        choices.add(NO_FLAG);
        throw new ImportQuestion("flagColumn", choices, asked);
    }

    private static boolean agree(TableColumn one, TableColumn other) {
        return IntStream.range(0, one.cells().size()).allMatch(i -> {
            DayMark meaning = one.meaning(one.cells().get(i));
            return meaning != null && meaning == other.meaning(other.cells().get(i));
        });
    }

    private String name(int line) {
        return names.stream()
                .map(column -> column.cells().get(line))
                .filter(cell -> !NO_NAME.matcher(cell).matches())
                .collect(Collectors.joining(", "));
    }

    private void add(DatedLine line, String name, DayEntry.@Nullable Kind flag) {
        DayMark heading = line.heading();
        DayEntry.Kind kind =
                flag != null || heading == null || !DayMark.within(name).isEmpty()
                        ? flag
                        : new DayEntry.Kind("", heading, heading == DayMark.WORKING);
        DateTable.at(
                line.row(),
                () -> found.add(new DayEntry(
                        line.row().place(), line.span().first(), line.span().last(), name, kind)));
    }
}
