package io.carillon.flow.backfill;

import io.carillon.core.job.JobKind;
import io.carillon.flow.FlowTrigger;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A request to run a job or flow for past dates.
 *
 * @param param replaces the parameter
 * @param repeat lets an ordered flow run dates again
 * @param dryRun only tells what would be run
 */
public record BackfillOrder(
        JobKind kind,
        long id,
        LocalDate from,
        LocalDate to,
        @Nullable String param,
        boolean repeat,
        boolean dryRun) {
    public static final Shape SHAPE = new Shape("BackfillOrder");
    private static final Field<LocalDate> FROM =
            SHAPE.required("from", FieldType.DATE, "The first day of scheduled instants");
    private static final Field<LocalDate> TO = SHAPE.required("to", FieldType.DATE, "The last");
    private static final Field<String> PARAM = SHAPE.optional("param", FlowSpec.PARAM_TYPE, "Replaces the parameter");
    private static final Field<Boolean> REPEAT = SHAPE.optional(
            "repeat",
            FieldType.BOOL,
            false,
            "Lets an ordered flow run again the dates that have succeeded or are under way");
    private static final Field<Boolean> DRY_RUN =
            SHAPE.optional("dryRun", FieldType.BOOL, false, "Only tells what would run");

    static {
        SHAPE.add(FlowTrigger.KEY);
    }

    public static BackfillOrder read(JobKind kind, long id, Value order) {
        SHAPE.check(order);
        return new BackfillOrder(
                kind,
                id,
                FROM.from(order),
                TO.from(order),
                PARAM.orNull(order),
                REPEAT.from(order),
                DRY_RUN.from(order));
    }
}
