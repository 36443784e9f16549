package io.carillon.flow.backfill;

import io.carillon.core.job.JobKind;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.input.Value;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A request to run a job or flow for past dates.
 *
 * @param param replaces the parameter
 * @param dryRun only tells what would be run
 */
public record BackfillOrder(
        JobKind kind,
        long id,
        LocalDate from,
        LocalDate to,
        @Nullable String param,
        boolean dryRun) {
    public static BackfillOrder read(JobKind kind, long id, Value order) {
        order.object("from", "to", "param", "dryRun");
        return new BackfillOrder(
                kind,
                id,
                order.get("from").date(),
                order.get("to").date(),
                order.get("param").orNull(FlowSpec::param),
                order.get("dryRun").or(false, Value::bool));
    }
}
