package io.carillon.tracing;

import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.Traces;
import io.carillon.protocol.TraceParent;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.trace.IdGenerator;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** OpenTelemetry's SDK, made to use the ids of {@link SpanIds}. A node without tracing never loads this class. */
public final class SpanExport implements AutoCloseable {
    /** The SDK takes ids only from its generator, which it calls on the thread that starts the span. */
    private static final ThreadLocal<TraceParent> NEXT = new ThreadLocal<>();

    private static final IdGenerator CHOSEN = new IdGenerator() {
        @Override
        public String generateSpanId() {
            return NEXT.get().spanId();
        }

        @Override
        public String generateTraceId() {
            return NEXT.get().traceId();
        }
    };

    /** The SDK reports a collector that is away through the JDK's logging, which would bypass the node's log format. */
    private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");

    static {
        SDK_LOG.setUseParentHandlers(false);
        SDK_LOG.addHandler(new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                String cause = record.getThrown() == null ? "" : " " + record.getThrown();
                LoggerFactory.getLogger(SpanExport.class)
                        .warn("{}{}", getFormatter().formatMessage(record), cause);
            }
        });
    }

    private final OpenTelemetrySdk sdk;
    private final Tracer tracer;
    private final SpanIds ids;

    /** Blocks. The standard {@code OTEL_*} variables give all else, and the endpoint too if it is null. */
    public SpanExport(@Nullable URI endpoint, String nodeName) {
        Map<String, String> defaults = new HashMap<>(Map.of(
                "otel.exporter.otlp.protocol", "http/protobuf",
                "otel.service.name", "carillon",
                // A second's fires end together, and the SDK's own 2,048 would drop most of a large batch.
                "otel.bsp.max.queue.size", "32768"));
        Map<String, String> fixed =
                new HashMap<>(Map.of("otel.metrics.exporter", "none", "otel.logs.exporter", "none"));
        if (endpoint != null) {
            fixed.put("otel.exporter.otlp.endpoint", endpoint.toString());
        }
        sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> defaults)
                .addPropertiesCustomizer(given -> fixed)
                .addResourceCustomizer((resource, given) ->
                        resource.toBuilder().put("carillon.node", nodeName).build())
                .addTracerProviderCustomizer((provider, given) -> provider.setIdGenerator(CHOSEN))
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk();
        tracer = sdk.getTracer("io.carillon");
        ids = new SpanIds(sdk.getSdkTracerProvider().getSampler());
    }

    public Traces traces() {
        return ids;
    }

    /** For the ledger. */
    public FireListener listener() {
        return new FireSpans(this, ids);
    }

    /** Blocks until what waits has been sent, or for ten seconds. */
    @Override
    public void close() {
        sdk.close();
    }

    Span start(String name, TraceParent own, @Nullable TraceParent parent, Instant at) {
        SpanBuilder builder =
                tracer.spanBuilder(name).setParent(SpanIds.under(parent)).setStartTimestamp(at);
        NEXT.set(own);
        try {
            return builder.startSpan();
        } finally {
            NEXT.remove();
        }
    }
}
