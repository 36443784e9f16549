package io.carillon.flow;

import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.StepRecord;
import java.util.Map;

/**
 * A flow run with its names.
 *
 * @param records by the step's position; empty in a list
 */
public record FlowRunView(FlowRun run, String group, String flow, Map<Integer, StepRecord> records) {}
