package io.carillon.flow.definition;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a flow has beyond the settings of a job. A flow run keeps the one that it started with.
 *
 * @param ordered a failed run holds back later ones
 * @param timeout how long a run may take, from when it starts or goes on after a failure
 */
public record FlowDefinition(
        FlowGraph graph,
        BusinessDateRule businessDate,
        boolean ordered,
        @Nullable Duration timeout) {
    static final Shape SHAPE = new Shape("FlowDefinition");
    private static final Field<Boolean> ORDERED = SHAPE.optional(
            "ordered",
            FieldType.BOOL,
            false,
            "Dates run once and in order, and a failed run holds back later ones. Leave out overlap, queueLimit, misfire and catchUpLimit");
    private static final Field<BusinessDateRule> BUSINESS_DATE = SHAPE.optional(
            "businessDate",
            BusinessDateRule.TYPE,
            BusinessDateRule.SAME_DAY,
            "An offset from the date of the scheduled instant");
    private static final Field<Duration> TIMEOUT = SHAPE.optional(
            "timeout", FieldType.duration(Duration.ofMillis(1)), "A run that takes longer is stopped, and fails");
    private static final Field<FlowGraph> STEPS =
            SHAPE.optional("steps", FlowGraph.TYPE, "Required. Only a list of flows leaves it out");

    public static FlowDefinition read(Value flow) {
        return new FlowDefinition(STEPS.from(flow), BUSINESS_DATE.from(flow), ORDERED.from(flow), TIMEOUT.orNull(flow));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> flow = new LinkedHashMap<>();
        ORDERED.put(flow, ordered);
        BUSINESS_DATE.putUnlessDefault(flow, businessDate);
        TIMEOUT.put(flow, timeout);
        STEPS.put(flow, graph);
        return flow;
    }

    /** The same definition, with each step's job written as given. */
    public FlowDefinition withJobs(List<@Nullable String> references) {
        return withGraph(graph.withJobs(references));
    }

    FlowDefinition withGraph(FlowGraph other) {
        return new FlowDefinition(other, businessDate, ordered, timeout);
    }
}
