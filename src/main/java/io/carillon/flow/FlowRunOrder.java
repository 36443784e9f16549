package io.carillon.flow;

import io.carillon.flow.definition.FlowStep;
import io.carillon.input.Value;
import java.util.List;

/**
 * An operator's request to a flow run.
 *
 * @param step empty unless the verb is about one
 */
public record FlowRunOrder(long flowRunId, Verb verb, String step, String reason) {
    private static final int MAX_REASON = 1000;

    public enum Verb {
        PAUSE,
        RESUME,
        CANCEL,
        RERUN,
        SKIP,
        APPROVE,
        REJECT;

        boolean takesStep() {
            return this != PAUSE && this != RESUME && this != CANCEL;
        }

        boolean startsSteps() {
            return this != PAUSE && this != CANCEL;
        }
    }

    public static FlowRunOrder read(long flowRunId, Verb verb, Value order) {
        order.object(verb.takesStep() ? List.of("step", "reason") : List.of("reason"));
        Value reason = order.get("reason");
        return new FlowRunOrder(
                flowRunId,
                verb,
                verb.takesStep() ? order.get("step").line(FlowStep.MAX_NAME) : "",
                verb == Verb.SKIP
                        ? reason.line(MAX_REASON)
                        : reason.or("", v -> v.text(MAX_REASON).strip()));
    }
}
