package io.carillon.engine.signal;

import java.util.List;

/**
 * The credit for reading runs into memory. What is not read waits in the database.
 *
 * @param forText whether there is room for runs that carry parameters and messages of their own
 * @param crowded jobs that get no more for now, because of their own backlog
 */
public record Room(int runs, boolean forText, List<Long> crowded) {
    /** The most characters of parameters and messages that are read at once; far above any one run's. */
    public static final int TEXT_PER_READING = 8 << 20;
}
