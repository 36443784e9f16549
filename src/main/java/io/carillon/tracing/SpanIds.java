package io.carillon.tracing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.core.fire.Traces;
import io.carillon.protocol.TraceParent;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids of a fire's spans, and whether they are kept. Every node with the same sampler comes to the same. */
record SpanIds(Sampler sampler) implements Traces {
    private static final int TRACE_BYTES = 16;
    private static final int SPAN_BYTES = 8;

    @Override
    public String underFire(Origin origin, long fireId) {
        return span(trace(origin), "fire", fireId).toString();
    }

    @Override
    public String underRun(Origin origin, long runId) {
        return span(trace(origin), "run", runId).toString();
    }

    /** The origin's trace, with no span. */
    TraceParent trace(Origin origin) {
        TraceParent given = TraceParent.parse(origin.traceparent());
        String id = given != null
                ? given.traceId()
                : hash(origin.fireId() + " " + origin.jobId() + " " + origin.scheduledAt(), TRACE_BYTES);
        SamplingDecision decision = sampler.shouldSample(
                        under(given), id, "fire", SpanKind.INTERNAL, Attributes.empty(), List.of())
                .getDecision();
        return new TraceParent(id, "", decision == SamplingDecision.RECORD_AND_SAMPLE);
    }

    static TraceParent span(TraceParent trace, String kind, long id) {
        return new TraceParent(trace.traceId(), hash(trace.traceId() + kind + id, SPAN_BYTES), trace.sampled());
    }

    static Context under(@Nullable TraceParent parent) {
        return parent == null
                ? Context.root()
                : Context.root()
                        .with(Span.wrap(SpanContext.createFromRemoteParent(
                                parent.traceId(),
                                parent.spanId(),
                                parent.sampled() ? TraceFlags.getSampled() : TraceFlags.getDefault(),
                                TraceState.getDefault())));
    }

    private static String hash(String text, int bytes) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
