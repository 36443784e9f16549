package io.carillon.bench;

import java.util.Arrays;

/**
 * A reading of a {@link Tally}. Times are in milliseconds.
 *
 * @param started distinct fires; a second start of one counts only as doubled
 * @param overdue fires that started a second or more late, or that now will if they start at all
 * @param worstBySecond the greatest lateness among the fires of each instant
 */
record Count(
        long started,
        long doubled,
        long early,
        long overdue,
        double p50,
        double p99,
        long lastStart,
        double[] worstBySecond) {

    double worst() {
        return Arrays.stream(worstBySecond).max().orElse(0);
    }

    /** Whether p99 will be a second or more, whatever happens in the rest of the window. */
    boolean hopeless(Window window) {
        return overdue * 100 > window.fires();
    }

    /** The seconds from {@code from} until lateness stays under the limit for {@code calm} seconds, or -1 if it never does. */
    int secondsToSettle(int from, double limit, int calm) {
        int streak = 0;
        for (int second = from; second < worstBySecond.length; second++) {
            streak = worstBySecond[second] < limit ? streak + 1 : 0;
            if (streak == calm) {
                return second + 1 - calm - from;
            }
        }
        return -1;
    }
}
