package io.carillon.protocol;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a trace, as W3C Trace Context writes it. */
public record TraceParent(String traceId, String spanId, boolean sampled) {
    public static final String NAME = "traceparent";

    /** A later version may add fields, and begins as this one does. */
    private static final Pattern FORM = Pattern.compile(
            "(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-[0-9a-f]([0-9a-f])(-.*)?");

    /** Null unless the text is a valid one. */
    public static @Nullable TraceParent parse(@Nullable String text) {
        Matcher parts = text == null ? null : FORM.matcher(text);
        return parts == null || !parts.matches()
                ? null
                : new TraceParent(parts.group(1), parts.group(2), Integer.parseInt(parts.group(3), 16) % 2 == 1);
    }

    @Override
    public String toString() {
        return "00-" + traceId + "-" + spanId + (sampled ? "-01" : "-00");
    }
}
