package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of the sheets of an {@code .xlsx} file. */
final class WorkbookRows {
    private static final int MOST_UNPACKED_BYTES = 32 << 20;
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|\\\\.");

    private int cells;

    /** By sheet, without the empty ones. */
    Map<String, List<TableRow>> read(byte[] content) {
        Map<String, List<TableRow>> sheets = new LinkedHashMap<>();
        try {
            checkUnpackedSize(content);
            try (var book = new ReadableWorkbook(new ByteArrayInputStream(content), new ReadingOptions(true, true))) {
                for (Sheet sheet : book.getSheets().toList()) {
                    try (Stream<Row> rows = sheet.openStream()) {
                        sheets.put(sheet.getName(), rows.map(this::row).toList());
                    }
                }
            }
        } catch (InvalidInput e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InvalidInput("", Phrase.of("calendar.badWorkbook", Objects.toString(e.getMessage(), "")));
        }
        sheets.values()
                .removeIf(rows -> rows.stream().allMatch(row -> row.filled().isEmpty()));
        return sheets;
    }

    /** The library holds all shared texts in memory, and an archive can lie about its sizes. */
    private static void checkUnpackedSize(byte[] content) throws IOException {
        long left = MOST_UNPACKED_BYTES;
        try (ZipFile zip = ZipFile.builder().setByteArray(content).get()) {
            for (var entries = zip.getEntries(); entries.hasMoreElements() && left >= 0; ) {
                ZipArchiveEntry entry = entries.nextElement();
                try (InputStream part = zip.getInputStream(entry)) {
                    left -= part.skip(left + 1);
                }
            }
        }
        if (left < 0) {
            throw new InvalidInput("", Phrase.of("calendar.largeWorkbook", MOST_UNPACKED_BYTES >> 20));
        }
    }

    private TableRow row(Row row) {
        cells += Math.max(row.getCellCount(), TableRow.MOST_CELLS / TableRow.MOST_ROWS);
        if (cells > TableRow.MOST_CELLS) {
            throw TableRow.tooLarge();
        }
        List<String> texts = new ArrayList<>();
        row.forEach(cell -> texts.add(text(cell)));
        return new TableRow(Phrase.of("calendar.row", row.getRowNum()), texts);
    }

    private static String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        boolean number = cell.getType() == CellType.NUMBER
                || (cell.getType() == CellType.FORMULA && cell.getValue() instanceof Number);
        return number && showsDate(cell) ? cell.asDate().toString() : cell.getText();
    }

    /** A date is a number with a format. The built-in ones of dates are 14-17 and 22, and 27-36 and 50-58 in Asia. */
    private static boolean showsDate(Cell cell) {
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        String format = LITERALS.matcher(Objects.toString(cell.getDataFormatString(), ""))
                .replaceAll("");
        return (id >= 14 && id <= 17)
                || id == 22
                || (id >= 27 && id <= 36)
                || (id >= 50 && id <= 58)
                || format.matches("(?i).*[dy].*");
    }
}
