package io.carillon.calendar.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A date or range of a table, with the cells that stand beside it.
 *
 * @param cells by column, without the dates
 * @param heading the mark of its section, its column or its clause
 */
record DatedLine(
        TableRow row,
        DateText.Span span,
        List<String> cells,
        @Nullable DayMark heading) {
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }
}
