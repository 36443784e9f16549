package io.carillon.client.impl;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import org.jspecify.annotations.Nullable;

/** The calling thread's place in its trace, if the application has OpenTelemetry. */
public final class CurrentTrace {
    private static final boolean HAS_OPEN_TELEMETRY = hasOpenTelemetry();

    private CurrentTrace() {}

    public static @Nullable String traceparent() {
        return HAS_OPEN_TELEMETRY ? Api.traceparent() : null;
    }

    private static boolean hasOpenTelemetry() {
        try {
            Class.forName("io.opentelemetry.api.trace.Span", false, CurrentTrace.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    /** A class of its own, which is loaded only where OpenTelemetry is. */
    private static final class Api {
        static @Nullable String traceparent() {
            SpanContext span = Span.current().getSpanContext();
            return span.isValid()
                    ? "00-" + span.getTraceId() + "-" + span.getSpanId() + "-"
                            + span.getTraceFlags().asHex()
                    : null;
        }
    }
}
