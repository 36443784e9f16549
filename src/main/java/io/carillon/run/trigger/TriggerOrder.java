package io.carillon.run.trigger;

import io.carillon.core.CallerTrace;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Call;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for one fire.
 *
 * @param at null for now. A past instant runs now, and is what the handler is told
 * @param idempotencyKey a second order with the same key gets the first one's fire
 */
public record TriggerOrder(
        Principal who,
        JobKind kind,
        long jobId,
        FireDetail detail,
        @Nullable Instant at,
        @Nullable String idempotencyKey) {
    public static final Shape SHAPE = new Shape("TriggerOrder");
    private static final Field<String> PARAM =
            SHAPE.optional("param", FieldType.text(JobSpec.MAX_PARAM), "Replaces the job's parameter");
    private static final Field<Instant> AT = SHAPE.optional(
            "at",
            FieldType.INSTANT,
            "When to run; by default now. A past instant runs now, and is what the handler is told");
    private static final Field<String> EXECUTOR = SHAPE.optional(
            "executor",
            FieldType.plain(v -> v.parsed(ExecutorId::address), Map.of("type", "string")),
            "The address of a live executor of the job's group");

    static {
        SHAPE.add(IdempotencyKey.IN_BODY);
        SHAPE.add(CallerTrace.IN_BODY);
    }

    public static TriggerOrder now(Principal who, JobKind kind, long jobId) {
        return new TriggerOrder(who, kind, jobId, FireDetail.manual(null, null, who.name()), null, null);
    }

    public static TriggerOrder read(Call call, Value order) {
        Principal who = call.who();

        FireDetail detail = FireDetail.manual(PARAM.orNull(order), EXECUTOR.orNull(order), who.name())
                .inTrace(CallerTrace.of(call, order));
        return new TriggerOrder(who, JobKind.JOB, call.id(), detail, AT.orNull(order), IdempotencyKey.of(call, order));
    }

    /** Its share of a batch: a long parameter counts as several orders. */
    int weight() {
        return 1 + (detail.param() == null ? 0 : detail.param().length() / 1000);
    }
}
