package io.carillon.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.RunState;
import io.carillon.input.Value;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A live or ended run.
 *
 * @param dueAt when a live run may start
 * @param shardTotal 0 for a broadcast that has yet to be spread over the executors
 * @param message the handler's result message, or the reason for any state but succeeded
 * @param instants how many instants the record stands for, from {@code scheduledAt} through {@code lastInstant}
 * @param detail in lists, without its long texts
 */
public record RunView(
        long id,
        long fireId,
        long jobId,
        JobKind jobKind,
        String jobName,
        int groupId,
        String group,
        Trigger trigger,
        RunState state,
        Instant scheduledAt,
        @Nullable Instant dueAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable String executor,
        int attempt,
        int shardIndex,
        int shardTotal,
        String message,
        @Nullable Integer progress,
        long instants,
        @Nullable Instant lastInstant,
        @Nullable LateResult lateResult,
        FireDetail detail) {

    /** A result that came after its run was recorded as lost. */
    public record LateResult(
            RunState state,
            String message,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {
        public static LateResult read(Value late) {
            return new LateResult(
                    late.get("state").choice(RunState.class),
                    late.get("message").text(Integer.MAX_VALUE),
                    late.get("startedAt").orNull(Value::instant),
                    late.get("endedAt").orNull(Value::instant));
        }
    }

    /** The reason to show for a run that has none on record. */
    public static String usualReason(RunState state, int attempt, boolean due) {
        return switch (state) {
            case SUCCEEDED -> "";
            case SCHEDULED ->
                due
                        ? "Due; its executor has not reported a start yet"
                        : attempt > 1 ? "Waiting out the back-off before this attempt" : "Not due yet";
            case WAITING -> "Waiting for an earlier run or for an executor";
            case RUNNING -> "Running on its executor";
            case STOPPING -> "Asked to stop; waiting for the handler to end";
            case TIMED_OUT -> "Past its timeout";
            case SKIPPED, CANCELLED, KILLED, LOST, FAILED -> "No reason was given";
        };
    }

    public Attempt asAttempt() {
        return new Attempt(id, shardIndex, attempt, state, message);
    }
}
