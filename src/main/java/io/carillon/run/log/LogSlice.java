package io.carillon.run.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.core.run.RunState;

/**
 * Part of a run's log. Positions count bytes, except from a stock executor, where they count lines, and hold only
 * within one source.
 *
 * @param state the run's, as it was before the log was read
 */
public record LogSlice(String text, long offset, long nextOffset, long size, Source source, RunState state) {
    public enum Source {
        EXECUTOR,
        STOCK_EXECUTOR,
        /** The end of the log, which came with the result. */
        TAIL,
        /** Nothing was logged, or no executor that has the log can be reached. */
        NONE
    }

    public boolean hasMore() {
        return nextOffset < size;
    }

    /** Whole characters of a stored tail. A negative offset counts from the end. */
    static LogSlice ofTail(String tail, long offset, int limit, RunState state) {
        byte[] bytes = tail.getBytes(UTF_8);
        int from = boundary(bytes, offset < 0 ? Math.max(0, bytes.length + offset) : offset);
        int to = boundary(bytes, (long) from + limit);
        return new LogSlice(new String(bytes, from, to - from, UTF_8), from, to, bytes.length, Source.TAIL, state);
    }

    private static int boundary(byte[] bytes, long position) {
        int index = (int) Math.min(position, bytes.length);
        while (index < bytes.length && (bytes[index] & 0xC0) == 0x80) {
            index++;
        }
        return index;
    }
}
