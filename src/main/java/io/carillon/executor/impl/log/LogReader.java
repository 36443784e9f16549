package io.carillon.executor.impl.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.protocol.LogPage;
import io.carillon.protocol.Messages;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a log file in bounded pages, by bytes for Carillon and by lines for XXL-JOB. All of it blocks. */
final class LogReader {
    private static final int LONGEST_CHARACTER = 4;

    private LogReader() {}

    static LogPage page(Path file, long offset, int limit, boolean running) throws IOException {
        if (!Files.isRegularFile(file)) {
            return new LogPage("", 0, 0, 0, false, running);
        }
        try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
            long size = log.length();
            long from = offset < 0 ? Math.max(0, size + offset) : Math.min(offset, size);
            byte[] bytes = new byte[(int) Math.min(size - from, (long) limit + LONGEST_CHARACTER)];
            log.seek(from);
            log.readFully(bytes);
            int start = 0;
            while (start < bytes.length && continues(bytes[start])) {
                start++;
            }
            int end = wholeCharactersEnd(bytes, start, Math.min(bytes.length, start + limit));
            return new LogPage(
                    new String(bytes, start, end - start, UTF_8), from + start, from + end, size, true, running);
        }
    }

    /** A last line without its line end waits until the run is over, because the caller never asks for it twice. */
    static StockLogPage lines(Path file, int fromLine, boolean running) throws IOException {
        int first = Math.max(1, fromLine);
        if (!Files.isRegularFile(file)) {
            return new StockLogPage(fromLine, first - 1, "", !running);
        }
        StringBuilder text = new StringBuilder();
        int line = 1;
        int whole = 0;
        try (Reader log = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (int c = log.read(); c >= 0 && whole < Wire.MAX_LOG_PAGE_BYTES; c = log.read()) {
                if (line >= first && (c == '\n' || text.length() - whole < Wire.MAX_LOG_PAGE_BYTES)) {
                    text.append((char) c);
                }
                if (c == '\n') {
                    line++;
                    whole = text.length();
                }
            }
        }
        if (!running && text.length() > whole) {
            return new StockLogPage(fromLine, line, Messages.storable(text + "\n"), false);
        }
        return new StockLogPage(
                fromLine, Math.max(first, line) - 1, Messages.storable(text.substring(0, whole)), false);
    }

    /** Judges by the lead byte, because the rest of the last character may not be written yet. */
    private static int wholeCharactersEnd(byte[] bytes, int start, int end) {
        int lead = end - 1;
        while (lead > start && continues(bytes[lead])) {
            lead--;
        }
        if (lead < start) {
            return end;
        }
        int leadingOnes = Integer.numberOfLeadingZeros(~(bytes[lead] << 24));
        return lead + leadingOnes > end ? lead : end;
    }

    private static boolean continues(byte b) {
        return (b & 0xC0) == 0x80;
    }
}
