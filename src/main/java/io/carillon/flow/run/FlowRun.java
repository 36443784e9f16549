package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.flow.definition.FlowVersion;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One passage through a flow's steps, however often it is resumed.
 *
 * @param id that of its first fire
 * @param steps by position
 * @param skips the positions of the steps that an operator has marked to be skipped
 */
public record FlowRun(
        long id, FlowVersion version, Occasion occasion, Standing standing, List<StepState> steps, Set<Integer> skips) {

    public enum State {
        /** For its turn. */
        WAITING,
        RUNNING,
        PAUSED,
        STOPPING,
        SUCCEEDED,
        FAILED,
        CANCELLED,
        /** Its fire was passed over. */
        SKIPPED
    }

    /** What stays the same across midnight, retries and resumes. */
    public record Occasion(
            Trigger trigger,
            Instant scheduledAt,
            LocalDate businessDate,
            String flowParam,
            @Nullable String by) {}

    /**
     * How the flow run as a whole stands.
     *
     * @param fireId the flow's fire that is live for it; null once it has ended
     * @param groupId the group of its latest fire
     */
    public record Standing(
            State state,
            String message,
            @Nullable Long fireId,
            int groupId,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {

        public Standing as(State newState, String newMessage) {
            return new Standing(newState, newMessage, fireId, groupId, startedAt, null);
        }

        public Standing begun(Instant now) {
            return new Standing(State.RUNNING, "", fireId, groupId, Objects.requireNonNullElse(startedAt, now), null);
        }

        public Standing queued(Fire fire) {
            return new Standing(State.WAITING, "", fire.id(), fire.groupId(), startedAt, null);
        }

        public Standing held(String reason, Instant now) {
            return new Standing(State.FAILED, reason, fireId, groupId, startedAt, now);
        }

        public Standing ended(State outcome, String reason, Instant now) {
            return new Standing(outcome, reason, null, groupId, startedAt, now);
        }

        /** Failed, and keeping its turn so that later runs of an ordered flow wait. */
        public boolean isHolding() {
            return state == State.FAILED && fireId != null;
        }
    }

    public long flowId() {
        return version.flowId();
    }
}
