package io.carillon.bench;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Counts handler starts by slot and instant. A start costs a bit, two array cells and a histogram bucket. */
final class Tally {
    private static final long LIMIT_MICROS = 1_000_000;

    private final Window window;
    private final BitSet seen;
    private final int[] onTime;
    private final long[] worst;
    private final Histogram lateness = new Histogram(TimeUnit.HOURS.toMicros(2), 3);
    private long doubled;
    private long early;
    private long lastStart;

    Tally(Window window) {
        this.window = window;
        seen = new BitSet(Math.toIntExact(window.fires()));
        onTime = new int[window.seconds()];
        worst = new long[window.seconds()];
    }

    /** Ignores what lies outside the window: the warm-up, and the load that goes on afterwards. */
    void scheduled(int slot, long instantMillis, long startMicros) {
        if (instantMillis >= window.first() && instantMillis < window.end()) {
            add(slot, (int) ((instantMillis - window.first()) / Time.SECOND), instantMillis * 1000, startMicros);
        }
    }

    /** A trigger has a slot to itself, and is due when its request is sent. */
    void triggered(int slot, long sentMicros, long startMicros) {
        add(slot, 0, sentMicros, startMicros);
    }

    synchronized Count count(long nowMillis) {
        long overdue = 0;
        for (int second = 0;
                second < onTime.length && window.first() + (second + 1) * Time.SECOND < nowMillis;
                second++) {
            overdue += window.slots() - onTime[second];
        }
        return new Count(
                lateness.getTotalCount(),
                doubled,
                early,
                overdue,
                percentile(50),
                percentile(99),
                lastStart / 1000,
                Arrays.stream(worst).mapToDouble(micros -> micros / 1000.0).toArray());
    }

    /** A bucket's upper edge may lie above the worst that was seen. */
    private double percentile(double share) {
        return Math.min(
                        lateness.getValueAtPercentile(share),
                        Arrays.stream(worst).max().orElseThrow())
                / 1000.0;
    }

    private synchronized void add(int slot, int second, long dueMicros, long startMicros) {
        int bit = second * window.slots() + Objects.checkIndex(slot, window.slots());
        if (seen.get(bit)) {
            doubled++;
            return;
        }
        seen.set(bit);
        long late = startMicros - dueMicros;
        early += late < 0 ? 1 : 0;
        onTime[second] += late < LIMIT_MICROS ? 1 : 0;
        worst[second] = Math.max(worst[second], late);
        lastStart = Math.max(lastStart, startMicros);
        lateness.recordValue(Math.max(0, late));
    }
}
