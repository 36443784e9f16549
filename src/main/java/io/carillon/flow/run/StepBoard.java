package io.carillon.flow.run;

import io.carillon.flow.definition.FlowGraph;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The states of one flow run's steps, and the rules by which they follow from each other. No I/O. */
final class StepBoard {
    private static final Set<StepState> DERIVED =
            EnumSet.of(StepState.BLOCKED, StepState.NOT_NEEDED, StepState.AWAITING_APPROVAL);

    private final FlowGraph graph;
    private final List<StepState> states;
    private final Set<Integer> skips;

    /** Only these can have become ready, so a result costs as much as its step has children. */
    private final Set<Integer> toCheck = new LinkedHashSet<>();

    private final List<Integer> due = new ArrayList<>();

    StepBoard(FlowGraph graph, List<StepState> states, Set<Integer> skips) {
        this.graph = graph;
        this.states = new ArrayList<>(states);
        this.skips = new TreeSet<>(skips);
    }

    StepState state(int step) {
        return states.get(step);
    }

    List<StepState> states() {
        return List.copyOf(states);
    }

    Set<Integer> skips() {
        return Set.copyOf(skips);
    }

    void settle(int step, StepState outcome) {
        states.set(step, outcome);
        toCheck.addAll(graph.children(step));
    }

    void checkAll() {
        toCheck.addAll(where(step -> state(step) == StepState.WAITING));
    }

    /** Draws all consequences, and gives the steps that now need a fire or begin to wait. While paused, none does. */
    List<Integer> advance(boolean paused) {
        while (!toCheck.isEmpty()) {
            int step = toCheck.iterator().next();
            toCheck.remove(step);
            if (state(step) == StepState.WAITING
                    && graph.parents(step).stream()
                            .allMatch(parent -> state(parent).isSettled())) {
                decide(step, paused);
            }
        }
        List<Integer> starting = List.copyOf(due);
        due.clear();
        return starting;
    }

    void approve(int step) {
        if (!graph.step(step).fires()) {
            settle(step, StepState.SUCCEEDED);
        } else {
            start(step);
        }
    }

    /** Cancels all that has not started. */
    void cancel() {
        where(step -> !state(step).isSettled() && state(step) != StepState.RUNNING)
                .forEach(step -> states.set(step, StepState.CANCELLED));
    }

    /** Lets the failed and cancelled steps run again, and gives them. A step that succeeded stays as it is. */
    List<Integer> resume() {
        List<Integer> again = where(this::isBroken);
        reopen(again);
        return again;
    }

    /** Lets a step and all that follow it run again, and gives them. None of them may be running. */
    List<Integer> rerunFrom(int step) {
        List<Integer> again = graph.from(step).stream().boxed().toList();
        skips.remove(step);
        reopen(again);
        return again;
    }

    /** A failed step's fire was run again by hand, so those after it wait for it once more. */
    void runsAgain(int step) {
        reopen(List.of(step));
        states.set(step, StepState.RUNNING);
    }

    /** The step is skipped when it would have started, so that those after it still wait for those before it. */
    void skip(int step) {
        skips.add(step);
        if (EnumSet.of(StepState.FAILED, StepState.AWAITING_APPROVAL, StepState.WATCHING)
                .contains(state(step))) {
            reopen(List.of(step));
        }
    }

    boolean isSettled() {
        return states.stream().allMatch(StepState::isSettled);
    }

    /** The steps that make the flow run fail. */
    List<Integer> failures() {
        return where(step -> state(step) == StepState.FAILED && isBroken(step));
    }

    List<Integer> where(IntPredicate which) {
        return IntStream.range(0, states.size()).filter(which).boxed().toList();
    }

    private void decide(int step, boolean paused) {
        StepState verdict = verdict(step);
        if (verdict != StepState.RUNNING) {
            settle(step, verdict);
        } else if (skips.contains(step)) {
            settle(step, StepState.SKIPPED);
        } else if (graph.step(step).approval()) {
            states.set(step, StepState.AWAITING_APPROVAL);
        } else if (!paused) {
            start(step);
        }
    }

    /** For a step whose parents are all settled. */
    private StepState verdict(int step) {
        List<Integer> parents = graph.parents(step);
        boolean stopped = parents.stream().anyMatch(parent -> isBroken(parent) || state(parent) == StepState.BLOCKED);
        return switch (graph.step(step).when()) {
            case ALWAYS -> StepState.RUNNING;
            case FAILURE -> stopped || anyIs(parents, StepState.FAILED) ? StepState.RUNNING : StepState.NOT_NEEDED;
            case SUCCESS ->
                stopped
                        ? StepState.BLOCKED
                        : anyIs(parents, StepState.NOT_NEEDED) ? StepState.NOT_NEEDED : StepState.RUNNING;
        };
    }

    private void start(int step) {
        states.set(step, graph.step(step).waitFor() == null ? StepState.RUNNING : StepState.WATCHING);
        due.add(step);
    }

    /** States that were only derived from others are derived again. */
    private void reopen(List<Integer> steps) {
        steps.forEach(step -> states.set(step, StepState.WAITING));
        states.replaceAll(state -> DERIVED.contains(state) ? StepState.WAITING : state);
        checkAll();
    }

    private boolean isBroken(int step) {
        return state(step) == StepState.CANCELLED
                || (state(step) == StepState.FAILED && !graph.step(step).allowFailure());
    }

    private boolean anyIs(List<Integer> steps, StepState state) {
        return steps.stream().anyMatch(step -> state(step) == state);
    }
}
