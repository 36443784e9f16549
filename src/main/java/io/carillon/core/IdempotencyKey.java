package io.carillon.core;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import org.jspecify.annotations.Nullable;

/** What a caller sends so that a call that starts work can be sent again safely. See {@link Work#once}. */
public final class IdempotencyKey {
    public static final String FIELD = "idempotencyKey";
    public static final Field<String> IN_BODY = new Field<>(
            FIELD,
            FieldType.line(200),
            false,
            null,
            "The same key again starts nothing, and gets the first reply. The header Idempotency-Key does the same");
    public static final String HEADER = "Idempotency-Key";

    private IdempotencyKey() {}

    /** The body's field, or else the header. */
    public static @Nullable String of(Call call, Value body) {
        Value given = body.get(FIELD).isPresent()
                ? body.get(FIELD)
                : new Value(HEADER, call.context().request().getHeader(HEADER));
        return given.orNull(IN_BODY.type().reader());
    }
}
