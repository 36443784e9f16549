package io.carillon.flow.timeline;

import io.carillon.flow.definition.FlowGraph;
import io.carillon.flow.definition.FlowStep;
import io.carillon.flow.definition.WaitFor;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.StepRecord;
import io.carillon.flow.run.StepState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When each step of a flow run ran, or will if it takes as long as it usually does and nobody has to be waited for.
 *
 * @param spans by position
 * @param critical the chain of steps that decides when the run ends
 * @param withoutHistory how many steps that have yet to end have never succeeded, and so count as taking no time
 */
public record FlowTimeline(List<Span> spans, Set<Integer> critical, Instant end, int withoutHistory) {
    public record Span(Instant from, Instant to) {}

    /**
     * Does no I/O.
     *
     * @param records of the steps that have one. A step whose fire has not started has no {@code startedAt} here
     * @param usual how long steps usually take, by name
     */
    public static FlowTimeline of(
            FlowRun run, Map<Integer, StepRecord> records, Map<String, Duration> usual, Instant now) {
        FlowGraph graph = run.version().graph();
        Span[] spans = new Span[graph.size()];
        Instant begin = Objects.requireNonNullElse(run.standing().startedAt(), now);
        Comparator<Integer> byEnd = Comparator.comparing(position -> spans[position].to());
        int withoutHistory = 0;
        int last = -1;
        for (int position : graph.inOrder()) {
            Instant ready = graph.parents(position).stream()
                    .max(byEnd)
                    .map(parent -> spans[parent].to())
                    .orElse(begin);
            StepRecord record = records.getOrDefault(position, StepRecord.NONE);
            boolean settled = run.steps().get(position).isSettled();
            if (settled) {
                Instant end = Objects.requireNonNullElse(record.endedAt(), ready);
                spans[position] = new Span(Objects.requireNonNullElse(record.startedAt(), end), end);
            } else {
                Duration takes = expected(run, position, usual);
                withoutHistory += takes == null ? 1 : 0;
                spans[position] = projected(
                        run, position, Objects.requireNonNullElse(record.startedAt(), latest(ready, now)), takes, now);
            }
            // Of two steps that end together the later in the graph is the last, unless it never ran.
            boolean neverRan = settled && record.endedAt() == null;
            last = last < 0 || byEnd.compare(position, last) > (neverRan ? 0 : -1) ? position : last;
        }
        Set<Integer> critical = new HashSet<>();
        for (Integer step = last;
                step != null;
                step = graph.parents(step).stream().max(byEnd).orElse(null)) {
            critical.add(step);
        }
        return new FlowTimeline(List.of(spans), critical, spans[last].to(), withoutHistory);
    }

    /** Null if only history could tell, and there is none. */
    private static @Nullable Duration expected(FlowRun run, int position, Map<String, Duration> usual) {
        FlowStep step = run.version().graph().step(position);
        boolean unlikely = run.steps().get(position) == StepState.WAITING
                && (step.when() == FlowStep.When.FAILURE || run.skips().contains(position));
        boolean measured =
                step.fires() || (step.waitFor() != null && step.waitFor().time() == null);
        return unlikely || !measured ? Duration.ZERO : usual.get(step.name());
    }

    /** A step that has taken longer than usual is taken to end now. */
    private static Span projected(FlowRun run, int position, Instant from, @Nullable Duration takes, Instant now) {
        WaitFor wait = run.skips().contains(position)
                ? null
                : run.version().graph().step(position).waitFor();
        Instant until = wait == null
                ? null
                : wait.until(run.occasion().scheduledAt(), run.version().zone());
        Instant end = until == null ? from.plus(Objects.requireNonNullElse(takes, Duration.ZERO)) : latest(from, until);
        return new Span(from, latest(end, now));
    }

    private static Instant latest(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }
}
