package io.carillon.flow.definition;

import io.carillon.input.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a flow has beyond the settings of a job. A flow run keeps the one that it started with.
 *
 * @param ordered a failed run holds back later ones
 */
public record FlowDefinition(FlowGraph graph, BusinessDateRule businessDate, boolean ordered) {
    public static FlowDefinition read(Value flow) {
        return new FlowDefinition(
                FlowGraph.read(flow.get("steps")),
                flow.get("businessDate").or(BusinessDateRule.SAME_DAY, BusinessDateRule::read),
                flow.get("ordered").or(false, Value::bool));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> flow = new LinkedHashMap<>();
        flow.put("ordered", ordered);
        if (!businessDate.equals(BusinessDateRule.SAME_DAY)) {
            flow.put("businessDate", businessDate.toMap());
        }
        flow.put("steps", graph.steps().stream().map(FlowStep::toMap).toList());
        return flow;
    }

    /** The same definition, with each step's job written as given. */
    public FlowDefinition withJobs(List<@Nullable String> references) {
        return new FlowDefinition(graph.withJobs(references), businessDate, ordered);
    }
}
