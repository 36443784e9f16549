package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a table that hold in one region. A cell may list several, and a national holiday names none. */
final class Divisions {
    private static final Pattern BETWEEN = Pattern.compile(" ?[|,;、] ?");
    private static final Pattern EVERYWHERE = Pattern.compile("(?i)|\\*|all(?: .*)?|national|nationwide|federal|全国");

    private Divisions() {}

    static List<String> named(TableColumn column) {
        return column.cells().stream()
                .flatMap(BETWEEN::splitAsStream)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** The lines come back without the column that chose them, which then has no more to say. */
    static List<DatedLine> within(String division, List<DatedLine> lines, DateTable table, FileContents found) {
        String wanted = ImportOptions.key(division);
        int column = IntStream.range(0, table.width())
                .filter(each -> lines.stream().anyMatch(line -> lists(line.cell(each), wanted)))
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInput("division", Phrase.of("calendar.notInFile", Words.quote(division))));
        List<DatedLine> kept = lines.stream()
                .filter(line -> lists(line.cell(column), wanted)
                        || EVERYWHERE.matcher(line.cell(column)).matches())
                .map(line -> without(column, line))
                .toList();
        found.notes.add(Phrase.of("calendar.noteDivision", lines.size() - kept.size(), Words.quote(division)));
        return kept;
    }

    private static boolean lists(String cell, String wanted) {
        return Stream.concat(Stream.of(cell), BETWEEN.splitAsStream(cell))
                .map(ImportOptions::key)
                .anyMatch(wanted::equals);
    }

    private static DatedLine without(int column, DatedLine line) {
        List<String> cells = new ArrayList<>(line.cells());
        if (column < cells.size()) {
            cells.set(column, "");
        }
        return new DatedLine(line.row(), line.span(), cells, line.heading());
    }
}
