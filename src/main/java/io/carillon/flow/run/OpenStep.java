package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step of a flow run that this transaction has locked. */
record OpenStep(OpenRun run, int position) {
    /** The step that a fire is, if its flow run is among these. */
    static Optional<OpenStep> of(Fire fire, Map<Long, OpenRun> runs) {
        Long id = fire.detail().flowRunId();
        String name = fire.detail().step();
        return id == null || name == null ? Optional.empty() : named(runs.get(id), name);
    }

    static Optional<OpenStep> named(@Nullable OpenRun run, String name) {
        return Optional.ofNullable(run)
                .flatMap(found -> Optional.ofNullable(found.graph().position(name))
                        .map(position -> new OpenStep(found, position)));
    }

    FlowStep definition() {
        return run.graph().step(position);
    }

    StepState state() {
        return run.board.state(position);
    }

    FlowStepStore.Key key() {
        return run.key(position);
    }

    long jobId() {
        return run.stored.version().jobIds().get(position);
    }

    /** If the work is refused, the step fails with the reason and the transaction goes on. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (InvalidInput e) {
            run.settle(position, StepState.FAILED, e.reason(), null);
        }
    }

    /** Refuses an operator's request unless the step is in one of the states. */
    void require(Set<StepState> allowed, Phrase otherwise) {
        if (!allowed.contains(state())) {
            throw Refusal.conflict(
                    Phrase.of("flow.stepState", Words.quote(definition().name()), state().shown(), otherwise));
        }
    }
}
