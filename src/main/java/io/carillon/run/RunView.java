package io.carillon.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A live or ended run.
 *
 * @param dueAt when a live run may start
 * @param shardTotal 0 for a broadcast that has yet to be spread over the executors
 * @param message the handler's result message, or the reason for any state but succeeded
 * @param waitsForFireId the earlier fire of the job that it is queued behind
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
        Phrase message,
        @Nullable Long waitsForFireId,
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
    static Phrase usualReason(RunState state, JobKind kind, int attempt, boolean due) {
        return switch (state) {
            case SUCCEEDED -> Phrase.verbatim("");
            case SCHEDULED ->
                due ? Phrase.of("run.due") : attempt > 1 ? Phrase.of("run.backOff") : Phrase.of("run.notDue");
            case WAITING -> Phrase.of("run.waiting");
            case RUNNING -> kind == JobKind.FLOW ? Phrase.of("run.stepsUnderWay") : Phrase.of("run.running");
            case STOPPING -> Phrase.of("run.stopping");
            case TIMED_OUT -> Phrase.of("run.pastTimeout");
            case SKIPPED, CANCELLED, KILLED, LOST, FAILED -> Phrase.of("run.noReason");
        };
    }

    /** Whether it was given up, and its handler then reported success after all. */
    public boolean succeededLate() {
        return lateResult != null && lateResult.state() == RunState.SUCCEEDED;
    }

    public Attempt asAttempt() {
        return new Attempt(id, shardIndex, attempt, state, message.toString(), message);
    }
}
