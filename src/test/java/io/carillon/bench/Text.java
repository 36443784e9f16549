package io.carillon.bench;

import java.util.Arrays;
import java.util.Locale;

/** Figures as the tables show them, whatever the locale. */
final class Text {
    private Text() {}

    static String of(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }

    static String time(double millis) {
        return millis >= 1000 ? of("%.2f s", millis / 1000) : of(millis >= 100 ? "%.0f ms" : "%.1f ms", millis);
    }

    /** Progress goes to standard error, which leaves standard output to the table. */
    static void progress(String format, Object... arguments) {
        System.err.println(of("%tT  ", Time.now()) + of(format, arguments));
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
