package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** A line of text, a row of a sheet or an item of a JSON list, as plain cells. */
record TableRow(Phrase place, List<String> cells) {
    static final int MOST_CELLS = 500_000;
    static final int MOST_ROWS = 100_000;

    private static final Pattern SPACES = Pattern.compile("[\\s\\h\\u200B\\uFEFF]+");

    TableRow {
        cells = cells.stream().map(TableRow::plain).toList();
    }

    static InvalidInput tooLarge() {
        return new InvalidInput("", Phrase.of("calendar.tooManyCells", MOST_ROWS, MOST_CELLS));
    }

    /** Without full-width forms and runs of spaces. */
    static String plain(String text) {
        return SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll(" ")
                .strip();
    }

    /** Empty beyond the end of the row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    List<String> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    String text() {
        return String.join(", ", filled());
    }
}
