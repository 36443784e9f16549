package io.carillon.task;

/** Spreads the starts of one job's tasks evenly. Times are monotonic, in nanoseconds. */
final class StartRate {
    private static final long SECOND = 1_000_000_000;
    /** What is not used for this long is lost, so a pause is followed by no burst. */
    private static final long SAVED = SECOND / 20;

    private long nextAt;

    StartRate(long now) {
        nextAt = now;
    }

    /** How many may start now. */
    int allowance(int perSecond, long now) {
        nextAt = now - nextAt > SAVED ? now - SAVED : nextAt;
        return now - nextAt < 0 ? 0 : (int) (1 + (now - nextAt) * perSecond / SECOND);
    }

    void spend(int started, int perSecond) {
        nextAt += (started * SECOND + perSecond - 1) / perSecond;
    }

    long nanosToWait(long now) {
        return Math.max(0, nextAt - now);
    }
}
