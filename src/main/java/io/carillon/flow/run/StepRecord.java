package io.carillon.flow.run;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is on record of one step of a flow run, beyond its state.
 *
 * @param fireIds oldest first; there are several after a resume or a rerun
 * @param startedAt when its latest fire was made
 * @param note who approved or skipped it, and why
 */
public record StepRecord(
        List<Long> fireIds,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        String message,
        String note) {
    public static final StepRecord NONE = new StepRecord(List.of(), null, null, "", "");
}
