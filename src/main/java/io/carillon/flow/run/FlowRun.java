package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Traces;
import io.carillon.core.fire.Trigger;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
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

    /** The message of a run or step that has nothing to say. */
    public static final Phrase NO_MESSAGE = Phrase.verbatim("");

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

    /** The step of another flow run that a sub-flow is. */
    public record Parent(long flowRunId, String step) {}

    /** What stays the same across midnight, retries and resumes. */
    public record Occasion(
            Trigger trigger,
            Instant scheduledAt,
            LocalDate businessDate,
            String flowParam,
            @Nullable String by,
            @Nullable Parent parent,
            @Nullable String traceparent) {}

    /**
     * How the flow run as a whole stands.
     *
     * @param fireId the flow's fire that is live for it; null once it has ended
     * @param groupId the group of its latest fire
     */
    public record Standing(
            State state,
            Phrase message,
            @Nullable Long fireId,
            int groupId,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {

        public Standing as(State newState, Phrase newMessage) {
            return new Standing(newState, newMessage, fireId, groupId, startedAt, null);
        }

        public Standing begun(Instant now) {
            return new Standing(
                    State.RUNNING, NO_MESSAGE, fireId, groupId, Objects.requireNonNullElse(startedAt, now), null);
        }

        public Standing queued(Fire fire) {
            return new Standing(State.WAITING, NO_MESSAGE, fire.id(), fire.groupId(), startedAt, null);
        }

        public Standing held(Phrase reason, Instant now) {
            return new Standing(State.FAILED, reason, fireId, groupId, startedAt, now);
        }

        public Standing ended(State outcome, Phrase reason, Instant now) {
            return new Standing(outcome, reason, null, groupId, startedAt, now);
        }

        /** Running or paused: it has its turn, and has neither ended nor been asked to. */
        public boolean goesOn() {
            return state == State.RUNNING || state == State.PAUSED;
        }

        /** Failed, and an operator has said that it stays so. */
        public boolean isGivenUp() {
            return message.code().equals("flow.givenUp");
        }

        /** Failed, and keeping its turn so that later runs of an ordered flow wait. */
        public boolean isHolding() {
            return state == State.FAILED && fireId != null;
        }
    }

    /**
     * The flow run that a fire of a flow is for. A fire that makes one go on names it: in {@code flowRunId}, or, since a
     * sub-flow's fire has its parent there, in {@code sourceFireId}.
     */
    public static long idOf(Fire flowFire) {
        FireDetail detail = flowFire.detail();
        return Objects.requireNonNullElse(
                detail.step() == null ? detail.flowRunId() : detail.sourceFireId(), flowFire.id());
    }

    /** Why it stands still until a person acts, as its own live run shows it; null if it does not. */
    @Nullable
    Phrase waitReason() {
        if (standing.isHolding()) {
            return Phrase.of("flow.holdsBack", standing.message());
        }
        if (standing.state() == State.PAUSED) {
            return standing.message();
        }
        int gate = steps.indexOf(StepState.AWAITING_APPROVAL);
        return gate < 0
                ? null
                : Phrase.of(
                        "flow.awaitsApproval",
                        Words.quote(version.graph().step(gate).name()));
    }

    /** The trace context under one of its fires, the first or one that resumed it. */
    @Nullable
    String traceUnder(long fireId, Traces traces) {
        return traces.underFire(
                new Traces.Origin(id, flowId(), occasion.scheduledAt().toEpochMilli(), occasion.traceparent()), fireId);
    }

    public long flowId() {
        return version.flowId();
    }
}
