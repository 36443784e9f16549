package io.carillon.flow.run;

import io.carillon.flow.definition.FlowGraph;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow run that one transaction has locked or made, with its changes so far. */
final class OpenRun {
    private static final int NAMES_IN_A_REASON = 5;

    final FlowRun stored;
    final StepBoard board;
    FlowRun.Standing standing;

    /** Its sub-flows that were locked with it. They are stored together, since one that ends reads this run again. */
    final List<OpenRun> below = new ArrayList<>();

    /** Results that are on the board and not yet on record. */
    private final List<FlowStepStore.Ended> unrecorded = new ArrayList<>();

    OpenRun(FlowRun stored) {
        this.stored = stored;
        board = new StepBoard(stored.version().graph(), stored.steps(), stored.skips());
        standing = stored.standing();
    }

    Stream<OpenRun> withAllBelow() {
        return Stream.concat(Stream.of(this), below.stream().flatMap(OpenRun::withAllBelow));
    }

    FlowGraph graph() {
        return stored.version().graph();
    }

    FlowStepStore.Key key(int step) {
        return new FlowStepStore.Key(stored.id(), step);
    }

    boolean is(FlowRun.State state) {
        return standing.state() == state;
    }

    /** Whether it has its turn and has not come to an end. */
    boolean isUnderWay() {
        return standing.goesOn() || is(FlowRun.State.STOPPING);
    }

    boolean hasTimedOut() {
        return is(FlowRun.State.STOPPING) && standing.message().code().equals("flow.timedOut");
    }

    /** Starts no more steps. The caller asks the running ones to stop. */
    void stop(Phrase reason) {
        standing = standing.as(FlowRun.State.STOPPING, reason);
        board.cancel();
    }

    /** See {@link FlowStepStore#reset}. */
    Future<Void> reset(Tx tx, List<Integer> steps, boolean whole) {
        return FlowStepStore.reset(tx, stored.id(), steps, whole, board.skips());
    }

    /** Refuses an operator's request unless the condition holds. */
    void require(boolean condition, Phrase otherwise) {
        if (!condition) {
            throw Refusal.conflict(Phrase.of("flow.runState", standing.state(), otherwise));
        }
    }

    void settle(int step, StepState outcome, Phrase message, @Nullable ShardResults shards) {
        board.settle(step, outcome);
        unrecorded.add(new FlowStepStore.Ended(key(step), message, shards));
    }

    List<FlowStepStore.Ended> takeUnrecorded() {
        List<FlowStepStore.Ended> taken = List.copyOf(unrecorded);
        unrecorded.clear();
        return taken;
    }

    /** The steps that are to get a fire now. */
    List<Integer> advance() {
        return standing.goesOn() ? board.advance(is(FlowRun.State.PAUSED)) : List.of();
    }

    /** For a run whose steps are all settled. */
    FlowRun.State outcome() {
        boolean failed = !board.failures().isEmpty();
        boolean cancelled = board.states().contains(StepState.CANCELLED);
        if (is(FlowRun.State.STOPPING) ? failed || cancelled : cancelled && !failed) {
            return hasTimedOut() ? FlowRun.State.FAILED : FlowRun.State.CANCELLED;
        }
        return failed ? FlowRun.State.FAILED : FlowRun.State.SUCCEEDED;
    }

    /** Names the steps, and not their messages, which may belong to another group. */
    Phrase reason() {
        if (outcome() == FlowRun.State.SUCCEEDED) {
            return FlowRun.NO_MESSAGE;
        }
        if (is(FlowRun.State.STOPPING)) {
            return standing.message();
        }
        return outcome() == FlowRun.State.FAILED ? failed(board.failures()) : Phrase.of("flow.cancelledSteps");
    }

    List<String> newlyAwaitingApproval() {
        return board
                .where(step -> board.state(step) == StepState.AWAITING_APPROVAL
                        && stored.steps().get(step) != StepState.AWAITING_APPROVAL)
                .stream()
                .map(step -> graph().step(step).name())
                .toList();
    }

    boolean waitsForAnotherReason() {
        return standing.fireId() != null && !Objects.equals(current().waitReason(), stored.waitReason());
    }

    FlowRun current() {
        return new FlowRun(stored.id(), stored.version(), stored.occasion(), standing, board.states(), board.skips());
    }

    private Phrase failed(List<Integer> steps) {
        String shown = steps.stream()
                .limit(NAMES_IN_A_REASON)
                .map(step -> Words.quote(graph().step(step).name()))
                .collect(Collectors.joining(", "));
        if (steps.size() > NAMES_IN_A_REASON) {
            return Phrase.of("flow.manyStepsFailed", shown, steps.size() - NAMES_IN_A_REASON);
        }
        return steps.size() == 1 ? Phrase.of("flow.stepFailed", shown) : Phrase.of("flow.stepsFailed", shown);
    }
}
