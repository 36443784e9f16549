package io.carillon.flow;

import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.StepRecord;
import io.carillon.flow.run.StepState;
import io.carillon.flow.timeline.FlowTimeline;
import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A flow run with its names.
 *
 * @param message its own, or what keeps it from having its turn
 * @param waits what the steps that have had their turn, but have not started, wait for, by position
 * @param detail null in a list
 */
public record FlowRunView(
        FlowRun run,
        String group,
        String flow,
        Phrase message,
        Map<Integer, Phrase> waits,
        @Nullable Detail detail) {
    /**
     * {@code records} and {@code fileWaits} are by the step's position.
     *
     * @param involvesCaller whoever asks triggered the run, reran a step or last edited the flow, and so is no second person
     */
    public record Detail(
            Map<Integer, StepRecord> records,
            Set<Integer> fileWaits,
            FlowTimeline timeline,
            @Nullable Instant deadline,
            boolean involvesCaller) {}

    public StepState state(int position) {
        return waits.containsKey(position)
                ? StepState.WAITING
                : run.steps().get(position).shown();
    }
}
