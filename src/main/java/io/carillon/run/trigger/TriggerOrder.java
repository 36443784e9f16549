package io.carillon.run.trigger;

import io.carillon.core.IdempotencyKey;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Call;
import java.time.Instant;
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
    public static TriggerOrder now(Principal who, JobKind kind, long jobId) {
        return new TriggerOrder(who, kind, jobId, FireDetail.manual(null, null, who.name()), null, null);
    }

    public static TriggerOrder read(Call call, Value order) {
        Principal who = call.who();
        order.object("param", "at", "executor", "idempotencyKey");
        FireDetail detail = FireDetail.manual(
                order.get("param").orNull(v -> v.text(JobSpec.MAX_PARAM)),
                order.get("executor").orNull(v -> v.parsed(ExecutorId::address)),
                who.name());
        return new TriggerOrder(
                who,
                JobKind.JOB,
                call.id(),
                detail,
                order.get("at").orNull(Value::instant),
                IdempotencyKey.of(call, order));
    }

    /** Its share of a batch: a long parameter counts as several orders. */
    int weight() {
        return 1 + (detail.param() == null ? 0 : detail.param().length() / 1000);
    }
}
