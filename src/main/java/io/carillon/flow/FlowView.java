package io.carillon.flow;

import io.carillon.flow.definition.FlowDefinition;
import io.carillon.flow.run.FlowRun;
import io.carillon.job.JobView;
import org.jspecify.annotations.Nullable;

/**
 * A flow with how it stands.
 *
 * @param definition with its steps' jobs as they are now named; null if the stored one cannot be read
 * @param lastRun the newest of its flow runs that is not waiting for its first turn
 */
public record FlowView(
        JobView flow,
        @Nullable FlowDefinition definition,
        @Nullable FlowRun lastRun) {}
