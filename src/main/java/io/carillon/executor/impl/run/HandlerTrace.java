package io.carillon.executor.impl.run;

import io.carillon.protocol.TraceParent;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;

/** Makes a run's place in its trace current while its handler is called, if the application has OpenTelemetry. */
final class HandlerTrace {
    private static final boolean HAS_OPEN_TELEMETRY = hasOpenTelemetry();

    private HandlerTrace() {}

    static HandlerWork around(HandlerWork work, @Nullable String traceparent) {
        TraceParent parent = HAS_OPEN_TELEMETRY ? TraceParent.parse(traceparent) : null;
        return parent == null ? work : Api.around(work, parent);
    }

    private static boolean hasOpenTelemetry() {
        try {
            Class.forName("io.opentelemetry.api.trace.Span", false, HandlerTrace.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    /** A class of its own, which is loaded only where OpenTelemetry is. */
    private static final class Api {
        @SuppressWarnings("try") // A scope is only there to be closed.
        static HandlerWork around(HandlerWork work, TraceParent parent) {
            Span span = Span.wrap(SpanContext.createFromRemoteParent(
                    parent.traceId(),
                    parent.spanId(),
                    parent.sampled() ? TraceFlags.getSampled() : TraceFlags.getDefault(),
                    TraceState.getDefault()));
            if (work instanceof HandlerWork.Blocking blocking) {
                return new HandlerWork.Blocking(run -> {
                    try (Scope ignored = span.makeCurrent()) {
                        blocking.handler().handle(run);
                    }
                });
            }
            if (work instanceof HandlerWork.Async async) {
                return new HandlerWork.Async(run -> {
                    try (Scope ignored = span.makeCurrent()) {
                        return async.start(run);
                    }
                });
            }
            return work;
        }
    }
}
