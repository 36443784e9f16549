package io.carillon.engine.dispatch;

import io.carillon.core.fire.Shard;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import org.jspecify.annotations.Nullable;

/** A live run in the owner's memory. Times are the database's, in milliseconds, unless they say otherwise. */
final class Tracked {
    final JobRuns owner;
    final long dueAt;

    /** By {@link System#nanoTime}. */
    final long trackedAt = System.nanoTime();

    /** The row, as last committed. */
    LiveRun run;

    Phase phase = Phase.AHEAD;

    /** When the present phase began. */
    long since;

    /** The one queue whose entry for this run counts. Entries elsewhere are stale, and are dropped when they come up. */
    @Nullable
    Object place;

    @Nullable
    Lane lane;

    /** Set while the run takes up room on an executor. */
    @Nullable
    ExecutorQueue station;

    /** The executor chosen for it, which the row may not name yet. */
    @Nullable
    ExecutorId target;

    /** By {@link System#nanoTime}: when the target was chosen, or, once the run is out, when it went. */
    long targetedAt;

    /** The target is part of the run's meaning, and only its loss changes it. */
    boolean keepsTarget;

    /** The executor refuses the row's present route, so even a send to the same one needs a new route. */
    boolean routeSpent;

    /** Route changes that are asked for and not yet committed. */
    int writes;

    /** It reached its lane late through no fault of the job's: a backlog, a takeover, an outage. */
    boolean delayed;

    /** It has had to wait for an executor. */
    boolean stalled;

    /** It counts towards its queue's bound, for its whole fire. */
    boolean counted;

    /** An earlier owner may have started part of its fire. */
    boolean inherited;

    /** Its job was paused before its instant, while no node could be told. */
    boolean unwanted;

    @Nullable
    String stopReason;

    boolean stopAsked;
    boolean stopDelivered;

    /** Why the row says that it waits. */
    @Nullable
    String shownReason;

    /** When it joined the runs that are watched for a wait; 0 if it is not among them. */
    long watchedSince;

    long polledAt;
    long idleCheckedAt;
    long idleSince;

    Tracked(LiveRun run, JobRuns owner) {
        this.run = run;
        this.owner = owner;
        dueAt = run.dueAt().toEpochMilli();
    }

    Job job() {
        return owner.job;
    }

    long fireId() {
        return run.fire().id();
    }

    int groupId() {
        return run.fire().groupId();
    }

    /** A first attempt, of a fire whose other shards cannot have begun under an earlier owner. */
    boolean isUntouched() {
        return run.attempt() == 1 && !(inherited && run.shard().total() > 1);
    }

    boolean isBeingSpread() {
        return phase == Phase.PLACING && place == null && run.shard().equals(Shard.UNSPREAD);
    }

    /** Whether it can be sent to that executor with no further write. */
    boolean isRoutedTo(Executor executor) {
        return writes == 0 && !routeSpent && !executor.stock() && executor.id().equals(run.executor());
    }
}
