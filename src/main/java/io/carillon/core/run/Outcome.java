package io.carillon.core.run;

import io.carillon.input.Phrase;
import io.carillon.schedule.Stretch;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, as an executor reports it or the scheduler decides it.
 *
 * @param groupId the outcome counts only if the run belongs to this group
 * @param message the handler's, or the reason in English
 * @param reason null unless the message is Carillon's own
 * @param endedAt null for "now, by the database's clock"
 * @param stretch the instants that a skipped record stands for, if more than its own
 */
public record Outcome(
        long runId,
        int groupId,
        RunState state,
        String message,
        @Nullable Phrase reason,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable String log,
        @Nullable Stretch stretch) {

    /** An ending with a message that is not Carillon's own. */
    public Outcome(
            long runId,
            int groupId,
            RunState state,
            String message,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String log,
            @Nullable Stretch stretch) {
        this(runId, groupId, state, message, null, startedAt, endedAt, log, stretch);
    }

    /** An ending that the scheduler decides. */
    public static Outcome of(LiveRun run, RunState state, Phrase reason) {
        return of(run.id(), run.fire().groupId(), state, reason);
    }

    public static Outcome of(long runId, int groupId, RunState state, Phrase reason) {
        return new Outcome(runId, groupId, state, Reasons.text(reason), Reasons.coded(reason), null, null, null, null);
    }

    Outcome as(RunState other, Phrase why) {
        return new Outcome(
                runId, groupId, other, Reasons.text(why), Reasons.coded(why), startedAt, endedAt, log, stretch);
    }

    /** The same ending, as the record of these instants. */
    public Outcome over(Stretch instants) {
        return new Outcome(runId, groupId, state, message, reason, startedAt, endedAt, log, instants);
    }

    /** The message, for a reader of any language. */
    public Phrase phrase() {
        return Reasons.phrase(message, reason);
    }

    public boolean hasCode(String code) {
        return reason != null && reason.code().equals(code);
    }
}
