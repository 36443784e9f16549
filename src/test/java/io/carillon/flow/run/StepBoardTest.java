package io.carillon.flow.run;

import static io.carillon.flow.run.StepState.BLOCKED;
import static io.carillon.flow.run.StepState.FAILED;
import static io.carillon.flow.run.StepState.NOT_NEEDED;
import static io.carillon.flow.run.StepState.RUNNING;
import static io.carillon.flow.run.StepState.SKIPPED;
import static io.carillon.flow.run.StepState.SUCCEEDED;
import static io.carillon.flow.run.StepState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.flow.definition.FlowDefinition;
import io.carillon.flow.definition.FlowGraph;
import io.carillon.input.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StepBoardTest {
    private static Map<String, Object> step(int position, String when, boolean allowFailure, Integer... after) {
        return Map.of(
                "name",
                "s" + position,
                "job",
                "j",
                "when",
                when,
                "allowFailure",
                allowFailure,
                "after",
                Stream.of(after).map(parent -> "s" + parent).toList());
    }

    private static FlowGraph graph(List<Map<String, Object>> steps) {
        return FlowDefinition.read(Value.of(Map.of("steps", steps))).graph();
    }

    private static StepBoard board(FlowGraph graph) {
        StepBoard board = new StepBoard(graph, Collections.nCopies(graph.size(), WAITING), Set.of());
        board.checkAll();
        return board;
    }

    private static StepBoard withHandlers(boolean allowFailure) {
        StepBoard board = board(graph(List.of(
                step(0, "success", allowFailure),
                step(1, "success", false, 0),
                step(2, "failure", false, 1),
                step(3, "always", false, 1),
                step(4, "success", false, 2))));
        assertThat(board.advance(false)).containsExactly(0);
        return board;
    }

    @Test
    void aFailureBlocksWhatFollowsAndReachesHandlersBeyond() {
        StepBoard board = withHandlers(false);
        board.settle(0, FAILED);
        assertThat(board.advance(false)).containsExactly(2, 3);
        assertThat(board.states()).containsExactly(FAILED, BLOCKED, RUNNING, RUNNING, WAITING);
    }

    @Test
    void anAllowedFailureStopsNothing() {
        StepBoard board = withHandlers(true);
        board.settle(0, FAILED);
        assertThat(board.advance(false)).containsExactly(1);
        board.settle(1, SUCCEEDED);
        assertThat(board.advance(false)).containsExactly(3);
        assertThat(board.states()).containsExactly(FAILED, SUCCEEDED, NOT_NEEDED, RUNNING, NOT_NEEDED);
        assertThat(board.failures()).isEmpty();
    }

    @Test
    void stepsAfterASkippedOneStillWaitForThoseBeforeIt() {
        StepBoard board = withHandlers(false);
        board.skip(1);
        assertThat(board.advance(false)).isEmpty();
        board.settle(0, SUCCEEDED);
        assertThat(board.advance(false)).containsExactly(3);
        assertThat(board.state(1)).isEqualTo(SKIPPED);
    }

    @Property(tries = 300, seed = "6")
    void throughFailuresPausesAndResumesEachStepSucceedsOnceAfterItsParents(@ForAll long seed) {
        Random random = new Random(seed);
        FlowGraph graph = graph(IntStream.range(0, 1 + random.nextInt(25))
                .mapToObj(i -> step(
                        i,
                        "success",
                        false,
                        IntStream.range(0, i)
                                .filter(parent -> random.nextInt(4) == 0)
                                .boxed()
                                .toArray(Integer[]::new)))
                .toList());
        StepBoard board = board(graph);
        List<Integer> running = new ArrayList<>();
        List<Integer> succeeded = new ArrayList<>();
        while (succeeded.size() < graph.size()) {
            boolean paused = random.nextInt(5) == 0;
            for (int step : board.advance(paused)) {
                assertThat(paused).isFalse();
                assertThat(succeeded).containsAll(graph.parents(step)).doesNotContain(step);
                running.add(step);
            }
            assertThat(paused || running.isEmpty() == board.isSettled()).isTrue();
            board = new StepBoard(graph, board.states(), board.skips());
            if (paused) {
                board.checkAll();
            } else if (running.isEmpty() || random.nextInt(10) == 0) {
                board.resume();
            } else {
                int step = running.remove(random.nextInt(running.size()));
                boolean succeeds = random.nextInt(3) > 0;
                board.settle(step, succeeds ? SUCCEEDED : FAILED);
                succeeded.addAll(succeeds ? List.of(step) : List.of());
            }
        }
        assertThat(board.states()).containsOnly(SUCCEEDED);
    }
}
