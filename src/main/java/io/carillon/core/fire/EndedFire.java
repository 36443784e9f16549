package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A fire whose every shard has had its last attempt.
 *
 * @param shards the last attempt at each shard, in order
 * @param lastRun the run whose end completed the fire
 */
public record EndedFire(List<Attempt> shards, EndedRun lastRun) {
    public Fire fire() {
        return lastRun.run().fire();
    }

    public Job job() {
        return lastRun.job();
    }

    /** Succeeded only if every shard did. */
    public RunState state() {
        return (shards.size() == 1 ? shards.get(0) : Attempt.decisive(shards)).state();
    }

    /** It failed, or was stopped with only part of its work done. Either needs a person. */
    public boolean isFailing() {
        RunState state = state();
        return state.isFailure()
                || (state != RunState.SUCCEEDED
                        && shards.stream().anyMatch(shard -> shard.state() == RunState.SUCCEEDED));
    }

    /**
     * Whether all of the job's work is known to be done. A fire that was imported or is partly past retention has only
     * some of its shards. So has a resumed step's, but there the others succeeded in its earlier fires.
     */
    public boolean isComplete() {
        return state() == RunState.SUCCEEDED
                && (shards.size() >= lastRun.run().shard().total() || fire().trigger() == Trigger.FLOW);
    }

    /** The result messages of the shards, one a line; if the fire did not succeed, the reason. */
    public String message() {
        if (state() != RunState.SUCCEEDED) {
            return Attempt.decisive(shards).message();
        }
        return Messages.cut(shards.stream()
                .map(Attempt::message)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    /** {@link #message} for a reader of any language. */
    public Phrase phrase() {
        return state() == RunState.SUCCEEDED
                ? Phrase.verbatim(message())
                : Attempt.decisive(shards).phrase();
    }

    public NewFire child(Job child, Traces traces) {
        return NewFire.of(
                child,
                Trigger.PARENT,
                lastRun.storedAt(),
                FireDetail.child(fire().id(), job().name(), message())
                        .inTrace(traces.underFire(Traces.Origin.of(fire()), fire().id())));
    }
}
