package io.carillon.model.view;

import io.carillon.model.FlowRun;
import io.carillon.model.StepRecord;
import java.util.Map;

/**
 * A flow run with its names.
 *
 * @param records by the step's position; empty in a list
 */
public record FlowRunView(FlowRun run, String group, String flow, Map<Integer, StepRecord> records) {}
