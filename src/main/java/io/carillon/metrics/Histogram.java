package io.carillon.metrics;

import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Times counted into fixed buckets, without a lock or an allocation. */
final class Histogram {
    private static final double MICROS_PER_SECOND = 1e6;

    private final long[] boundMicros;
    private final LongAdder[] counts;
    private final LongAdder sumMicros = new LongAdder();

    /** The upper bounds, rising. One more bucket takes the rest. */
    Histogram(long... boundMillis) {
        boundMicros = LongStream.concat(
                        Arrays.stream(boundMillis).map(millis -> millis * 1000), LongStream.of(Long.MAX_VALUE))
                .toArray();
        counts = Stream.generate(LongAdder::new).limit(boundMicros.length).toArray(LongAdder[]::new);
    }

    void record(long micros) {
        int found = Arrays.binarySearch(boundMicros, micros);
        counts[found < 0 ? -found - 1 : found].increment();
        sumMicros.add(micros);
    }

    double[] boundSeconds() {
        return Arrays.stream(boundMicros)
                .mapToDouble(bound -> bound == Long.MAX_VALUE ? Double.POSITIVE_INFINITY : bound / MICROS_PER_SECOND)
                .toArray();
    }

    /** Each bucket's own count. */
    long[] counts() {
        return Arrays.stream(counts).mapToLong(LongAdder::sum).toArray();
    }

    double sumSeconds() {
        return sumMicros.sum() / MICROS_PER_SECOND;
    }
}
