package io.carillon.flow.run;

import io.carillon.flow.definition.FlowGraph;
import io.carillon.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A flow run that one transaction has locked or made, with its changes so far. */
final class OpenRun {
    private static final int NAMES_IN_A_REASON = 5;

    final FlowRun stored;
    final StepBoard board;
    FlowRun.Standing standing;

    /** Results that are on the board and not yet on record. */
    private final List<FlowStepStore.Ended> unrecorded = new ArrayList<>();

    OpenRun(FlowRun stored) {
        this.stored = stored;
        board = new StepBoard(stored.version().graph(), stored.steps(), stored.skips());
        standing = stored.standing();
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
        return is(FlowRun.State.RUNNING) || is(FlowRun.State.PAUSED) || is(FlowRun.State.STOPPING);
    }

    void settle(int step, StepState outcome, String message, @Nullable ShardResults shards) {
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
        return is(FlowRun.State.RUNNING) || is(FlowRun.State.PAUSED)
                ? board.advance(is(FlowRun.State.PAUSED))
                : List.of();
    }

    /** For a run whose steps are all settled. */
    FlowRun.State outcome() {
        boolean failed = !board.failures().isEmpty();
        boolean cancelled = board.states().contains(StepState.CANCELLED);
        if (is(FlowRun.State.STOPPING) ? failed || cancelled : cancelled && !failed) {
            return FlowRun.State.CANCELLED;
        }
        return failed ? FlowRun.State.FAILED : FlowRun.State.SUCCEEDED;
    }

    /** Names the steps, and not their messages, which may belong to another group. */
    String reason() {
        return switch (outcome()) {
            case SUCCEEDED -> "";
            case FAILED -> names(board.failures()) + " failed";
            default -> is(FlowRun.State.STOPPING) ? standing.message() : "Steps that were cancelled have not run";
        };
    }

    List<String> newlyAwaitingApproval() {
        return board
                .where(step -> board.state(step) == StepState.AWAITING_APPROVAL
                        && stored.steps().get(step) != StepState.AWAITING_APPROVAL)
                .stream()
                .map(step -> graph().step(step).name())
                .toList();
    }

    FlowRun current() {
        return new FlowRun(stored.id(), stored.version(), stored.occasion(), standing, board.states(), board.skips());
    }

    private String names(List<Integer> steps) {
        String shown = steps.stream()
                .limit(NAMES_IN_A_REASON)
                .map(step -> Words.quote(graph().step(step).name()))
                .collect(Collectors.joining(", "));
        String more = steps.size() > NAMES_IN_A_REASON ? " and " + (steps.size() - NAMES_IN_A_REASON) + " more" : "";
        return (steps.size() == 1 ? "The step " : "The steps ") + shown + more;
    }
}
