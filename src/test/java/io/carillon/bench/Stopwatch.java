package io.carillon.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Times each feature twice: at the usual size, then at ten times that. */
final class Stopwatch {
    /** What a feature may take at the usual size, and at ten times that. */
    record Target(double usual, double tenfold) {
        /** For work that does not grow with the size, such as one page of a list. */
        static Target flat(double millis) {
            return new Target(millis, millis);
        }

        static Target growing(double millis) {
            return new Target(millis, 10 * millis);
        }

        @Override
        public String toString() {
            return usual == tenfold ? round(usual) : round(usual) + "; " + round(tenfold);
        }

        private static String round(double millis) {
            return millis < Time.SECOND ? Text.of("%.0f ms", millis) : Text.of("%.0f s", millis / Time.SECOND);
        }
    }

    private record Feature(String name, Target target) {}

    private static final int REPEATS = 3;

    private final Map<Feature, List<Double>> figures = new LinkedHashMap<>();

    /** For what cannot be repeated, or is slow. */
    void once(String feature, Target target, Runnable work) {
        note(feature, target, Time.millisOf(work));
    }

    /** The slowest of these calls, each by its median. */
    void repeated(String feature, Target target, Runnable... calls) {
        note(
                feature,
                target,
                Arrays.stream(calls)
                        .mapToDouble(call -> median(() -> Time.millisOf(call)))
                        .toArray());
    }

    /** Keeps the largest of the figures. */
    void note(String feature, Target target, double... millis) {
        Text.progress(
                "%s: %s",
                feature,
                String.join(", ", Arrays.stream(millis).mapToObj(Text::time).toList()));
        figures.computeIfAbsent(new Feature(feature, target), first -> new ArrayList<>())
                .add(Arrays.stream(millis).max().orElseThrow());
    }

    static double median(DoubleSupplier millis) {
        return Text.median(DoubleStream.generate(millis).limit(REPEATS).toArray());
    }

    List<Row> rows() {
        return figures.entrySet().stream()
                .map(each -> row(
                        each.getKey(), each.getValue().get(0), each.getValue().get(1)))
                .toList();
    }

    private static Row row(Feature feature, double usual, double tenfold) {
        Target target = feature.target();
        return Row.of(
                feature.name(),
                target.toString(),
                Text.time(usual) + "; " + Text.time(tenfold),
                usual <= target.usual() && tenfold <= target.tenfold());
    }
}
