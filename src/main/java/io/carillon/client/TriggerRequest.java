package io.carillon.client;

import io.carillon.client.impl.CurrentTrace;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger sets. Null leaves the job's or flow's own.
 *
 * @param at for a job only
 * @param businessDate for a flow only
 * @param idempotencyKey a repeat with this key fires nothing new. Without one, the client's own guards its resends
 */
public record TriggerRequest(
        @Nullable String param,
        @Nullable Instant at,
        @Nullable LocalDate businessDate,
        @Nullable String idempotencyKey) {
    public static final TriggerRequest NOW = new TriggerRequest(null, null, null, null);

    public TriggerRequest withParam(String other) {
        return new TriggerRequest(other, at, businessDate, idempotencyKey);
    }

    public TriggerRequest withAt(Instant other) {
        return new TriggerRequest(param, other, businessDate, idempotencyKey);
    }

    public TriggerRequest withBusinessDate(LocalDate other) {
        return new TriggerRequest(param, at, other, idempotencyKey);
    }

    public TriggerRequest withIdempotencyKey(String other) {
        return new TriggerRequest(param, at, businessDate, other);
    }

    Map<String, Object> body() {
        Map<String, Object> body = new HashMap<>();
        body.put("idempotencyKey", idempotencyKey == null ? UUID.randomUUID().toString() : idempotencyKey);
        body.compute("traceparent", (name, none) -> CurrentTrace.traceparent());
        body.compute("param", (name, none) -> param);
        body.compute("at", (name, none) -> at == null ? null : at.toString());
        body.compute("businessDate", (name, none) -> businessDate == null ? null : businessDate.toString());
        return body;
    }
}
