package io.carillon.flow;

import io.carillon.core.CallerTrace;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.job.JobKind;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Call;
import io.carillon.run.trigger.TriggerOrder;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * A request for a flow run.
 *
 * @param repeat lets an ordered flow run a date again, or out of order
 * @param dryRun only tells the business date
 */
public record FlowTrigger(TriggerOrder order, boolean repeat, boolean dryRun) {
    static final Shape SHAPE = new Shape("FlowTriggerOrder");
    private static final Field<String> PARAM = SHAPE.optional("param", FlowSpec.PARAM_TYPE, "Replaces the flow's");
    private static final Field<LocalDate> DATE =
            SHAPE.optional("businessDate", FieldType.DATE, "By default what the flow's rule gives now");
    private static final Field<Boolean> REPEAT = SHAPE.optional(
            "repeat", FieldType.BOOL, false, "Lets an ordered flow run a date again, or one before its latest");
    private static final Field<Boolean> DRY_RUN = SHAPE.optional(
            "dryRun", FieldType.BOOL, false, "Starts nothing, and gives the business date that would run");
    public static final Field<String> KEY = SHAPE.optional(
            "idempotencyKey", FieldType.line(200), "A repeat of the call with this key starts nothing new");

    static {
        SHAPE.add(CallerTrace.IN_BODY);
    }

    public static FlowTrigger now(Principal who, long flowId) {
        return new FlowTrigger(TriggerOrder.now(who, JobKind.FLOW, flowId), false, false);
    }

    static FlowTrigger read(Call call, Value order) {
        SHAPE.check(order);
        FireDetail detail = new FireDetail(
                        PARAM.orNull(order),
                        null,
                        call.who().name(),
                        null,
                        null,
                        null,
                        null,
                        DATE.orNull(order),
                        Map.of(),
                        null,
                        List.of(),
                        null,
                        null)
                .inTrace(CallerTrace.of(call, order));
        return new FlowTrigger(
                new TriggerOrder(call.who(), JobKind.FLOW, call.id(), detail, null, IdempotencyKey.of(call, order)),
                REPEAT.from(order),
                DRY_RUN.from(order));
    }
}
