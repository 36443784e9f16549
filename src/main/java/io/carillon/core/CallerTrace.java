package io.carillon.core;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import io.carillon.protocol.TraceParent;
import org.jspecify.annotations.Nullable;

/** The trace that a call which starts work belongs to. */
public final class CallerTrace {
    private static final int MAX_LENGTH = 200;

    public static final Field<String> IN_BODY = new Field<>(
            TraceParent.NAME,
            FieldType.text(MAX_LENGTH, CallerTrace::read),
            false,
            null,
            "The W3C trace context that the handler is given. The header traceparent does the same");

    private CallerTrace() {}

    /** The body's field, or else the header. */
    public static @Nullable String of(Call call, Value body) {
        String given = IN_BODY.orNull(body);
        return given != null ? given : inHeader(call);
    }

    /** A malformed header is passed over, as the standard asks: a proxy may have added it without the caller's knowing. */
    public static @Nullable String inHeader(Call call) {
        String header = call.context().request().getHeader(TraceParent.NAME);
        return header == null || header.length() > MAX_LENGTH || TraceParent.parse(header) == null ? null : header;
    }

    private static String read(Value value) {
        String text = value.line(MAX_LENGTH);
        if (TraceParent.parse(text) == null) {
            throw value.expected(Phrase.of("protocol.traceparent"));
        }
        return text;
    }
}
