package io.carillon.flow;

import io.carillon.core.IdempotencyKey;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import org.jspecify.annotations.Nullable;

/**
 * An operator's request to a flow run.
 *
 * @param step empty unless the verb is about one
 */
public record FlowRunOrder(
        long flowRunId,
        Verb verb,
        String step,
        String reason,
        @Nullable String idempotencyKey) {
    private static final int MAX_REASON = 1000;
    private static final Shape OF_RUN = new Shape("FlowRunOrder");
    private static final Field<String> REASON =
            OF_RUN.optional("reason", FieldType.text(MAX_REASON), "", "Required to skip or release a step");
    private static final Shape OF_STEP = new Shape("StepOrder").including(OF_RUN);
    private static final Field<String> STEP = OF_STEP.required("step", FieldType.line(FlowStep.MAX_NAME), "");

    static {
        OF_RUN.add(FlowTrigger.KEY);
        OF_STEP.add(FlowTrigger.KEY);
    }

    public enum Verb {
        PAUSE,
        RESUME,
        CANCEL,
        RERUN,
        SKIP,
        APPROVE,
        REJECT,
        RELEASE;

        Shape shape() {
            return startsSteps() && this != RESUME ? OF_STEP : OF_RUN;
        }

        boolean startsSteps() {
            return this != PAUSE && this != CANCEL;
        }
    }

    static FlowRunOrder read(Call call, Verb verb, Value order) {
        verb.shape().check(order);
        return new FlowRunOrder(
                call.id(),
                verb,
                verb.shape().equals(OF_STEP) ? STEP.from(order) : "",
                verb == Verb.SKIP || verb == Verb.RELEASE
                        ? REASON.in(order).line(MAX_REASON)
                        : REASON.from(order).strip(),
                IdempotencyKey.of(call, order));
    }
}
