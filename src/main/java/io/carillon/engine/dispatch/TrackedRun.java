package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.Job;
import io.carillon.core.job.Sharing;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.WriteBatch;
import io.carillon.input.Phrase;
import org.jspecify.annotations.Nullable;

/** A live run in the owner's memory. Times are the database's, in milliseconds, unless they say otherwise. */
final class TrackedRun {
    /** What has happened to a run, that matters in later phases. */
    enum Mark {
        /** It reached its lane late through no fault of the job's: a backlog, a takeover, an outage. */
        DELAYED,
        /** It has had to wait for an executor or a resource. */
        STALLED,
        /** It holds what it has claimed. */
        PERMITTED,
        /** It counts towards its queue's bound, for its whole fire. */
        COUNTED,
        /** An earlier owner may have started part of its fire. */
        INHERITED,
        /** Its job was paused before its instant, while no node could be told. */
        UNWANTED,
        /** The executor refuses the row's present route, so even a send to the same one needs a new route. */
        ROUTE_SPENT,
        /** Its row is being asked to stop, for a later fire. */
        REPLACED;

        @SuppressWarnings("EnumOrdinal") // Never stored.
        private final int bit = 1 << ordinal();
    }

    /**
     * The executor chosen for a run, which the row may not name yet.
     *
     * @param chosenAt by {@link Time#nanos}
     * @param fixed it is part of the run's meaning, and only its loss changes it
     */
    record Target(ExecutorId executor, long chosenAt, boolean fixed) {}

    final JobRuns jobRuns;
    final long dueAt;

    /** By {@link Time#nanos}. */
    final long trackedAt;

    /** The row, as last committed. */
    LiveRun run;

    /** Changed only by {@link Lanes}. */
    @Nullable
    Lane lane;

    @Nullable
    Target target;

    /** Changes of route that are asked for and not yet committed. */
    int pendingRoutes;

    /** Changed only by {@link Edits}. */
    @Nullable
    Phrase stopReason;

    /** What the row says that it waits for. */
    @Nullable
    Phrase shownReason;

    /** What its row is in line for or holds, once the pending route is written. Never known of an inherited row. */
    @Nullable
    Sharing claim;

    /** The last route of it that is known to have been given its permits. */
    int permittedRoute = -1;

    private Stage stage = Stage.Plain.AHEAD;
    private long since;
    private int marks;

    TrackedRun(LiveRun run, JobRuns jobRuns, long trackedAt) {
        this.run = run;
        this.jobRuns = jobRuns;
        this.trackedAt = trackedAt;
        dueAt = run.dueAt().toEpochMilli();
    }

    Stage stage() {
        return stage;
    }

    Phase phase() {
        return stage.phase();
    }

    /** When the present phase began, by {@link Time#ticks}. The search for an executor counts as one, however often it starts over. */
    long since() {
        return since;
    }

    /** For {@link RunTable#move}, which checks the move and keeps the counts. */
    void enter(Stage next, long now) {
        if (!phase().needsExecutor() || !next.phase().needsExecutor()) {
            since = now;
        }
        stage = next;
    }

    boolean is(Mark mark) {
        return (marks & mark.bit) != 0;
    }

    void set(Mark mark, boolean on) {
        marks = on ? marks | mark.bit : marks & ~mark.bit;
    }

    Job job() {
        return jobRuns.job;
    }

    long fireId() {
        return run.fire().id();
    }

    int groupId() {
        return run.fire().groupId();
    }

    @Nullable
    ExecutorId targetExecutor() {
        return target == null ? null : target.executor();
    }

    /** A first attempt, of a fire whose other shards cannot have begun under an earlier owner. */
    boolean isUntouched() {
        return run.attempt() == 1 && !(is(Mark.INHERITED) && run.shard().total() > 1);
    }

    /** Whether it can be sent to that executor with no further write, but for a stock executor's mark. */
    boolean isRoutedTo(Executor executor) {
        // A new owner takes a row that is still in line for one that was never sent.
        return pendingRoutes == 0
                && !is(Mark.ROUTE_SPENT)
                && executor.id().equals(run.executor())
                && (claim == null || is(Mark.PERMITTED));
    }

    /** Whether it holds every resource that its job needs now. */
    boolean hasPermits() {
        return !job().spec().needsPermits()
                || (claim != null
                        && is(Mark.PERMITTED)
                        && claim.resources().containsAll(job().spec().sharing().resources()));
    }

    WriteBatch.Claiming claiming() {
        if (claim == null) {
            return job().spec().needsPermits() ? WriteBatch.Claiming.GIVES_BACK : WriteBatch.Claiming.NOTHING;
        }
        return is(Mark.PERMITTED) ? WriteBatch.Claiming.KEEPS : WriteBatch.Claiming.ASKS;
    }

    int priority() {
        return job().spec().sharing().priority();
    }
}
