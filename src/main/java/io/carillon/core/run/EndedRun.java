package io.carillon.core.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.job.Job;
import io.carillon.input.Phrase;
import java.time.Instant;

/** A run that has just moved to history. */
public record EndedRun(LiveRun run, Job job, RunState state, Outcome outcome, Instant storedAt) {
    /** Whether the job's retry policy makes another attempt. */
    public boolean isRetried() {
        return state.isFailure()
                && run.stopReason() == null
                && job.status() != Job.Status.DELETED
                && job.groupId() == run.fire().groupId()
                && run.attempt() <= job.spec().retry().max();
    }

    /** After a failover, a result can end a run before its owner has taken it in. That owner would not look for a retry. */
    public boolean mayBeUnknownToOwner() {
        return run.route() == 0;
    }

    /** The next attempt; {@code chance} is uniform in [0, 1). */
    public LiveRun retry(long id, double chance) {
        // A run that a new owner has in doubt can be lost with its executor ahead of its instant.
        Instant from = state == RunState.LOST && run.dueAt().isAfter(storedAt) ? run.dueAt() : storedAt;
        Instant dueAt = from.plus(job.spec().retry().waitAfter(run.attempt(), chance));
        return LiveRun.unrouted(id, run.fire(), run.shard(), run.attempt() + 1, dueAt);
    }

    /** A run that was asked to stop ends for that reason, though a stock executor reports a failure. */
    public static EndedRun of(LiveRun run, Job job, Outcome reported, Instant storedAt) {
        Phrase stop = run.stop();
        Outcome outcome = stop != null
                        && (reported.state() != run.state()
                                || reported.message().equals(run.stopReason()))
                ? reported.as(run.state(), stop)
                : reported;
        return new EndedRun(run, job, run.state(), outcome, storedAt);
    }

    public Attempt attempt() {
        return new Attempt(run.id(), run.shard().index(), run.attempt(), state, outcome.message(), outcome.reason());
    }
}
