package io.carillon.flow.run;

import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is on record of one step of a flow run, beyond its state.
 *
 * @param fireIds oldest first; there are several after a resume or a rerun
 * @param startedAt when its latest fire was made, or it began to wait
 * @param note who approved, released or skipped it, and why
 * @param subRunId the flow run of its sub-flow
 */
public record StepRecord(
        List<Long> fireIds,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        Phrase message,
        Phrase note,
        @Nullable Long subRunId) {
    public static final StepRecord NONE =
            new StepRecord(List.of(), null, null, FlowRun.NO_MESSAGE, FlowRun.NO_MESSAGE, null);

    public StepRecord notStarted() {
        return new StepRecord(fireIds, null, endedAt, message, note, subRunId);
    }

    public StepRecord withoutMessage() {
        return new StepRecord(fireIds, startedAt, endedAt, FlowRun.NO_MESSAGE, note, subRunId);
    }
}
