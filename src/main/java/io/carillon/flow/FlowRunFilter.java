package io.carillon.flow;

import io.carillon.flow.run.FlowRun;
import io.carillon.input.Value;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which flow runs. Null matches any. */
record FlowRunFilter(
        @Nullable Long flow,
        @Nullable String group,
        FlowRun.@Nullable State state,
        @Nullable LocalDate businessDate) {
    static final List<String> FIELDS = List.of("flow", "group", "state", "businessDate");

    static FlowRunFilter read(Value filter) {
        return new FlowRunFilter(
                filter.get("flow").orNull(v -> v.number(1, Long.MAX_VALUE)),
                filter.get("group").orNull(v -> v.line(255)),
                filter.get("state").orNull(v -> v.choice(FlowRun.State.class)),
                filter.get("businessDate").orNull(Value::date));
    }

    /** Whether it could match a flow run that is waiting for its first turn. */
    boolean allowsWaiting() {
        return state == null || state == FlowRun.State.WAITING;
    }
}
