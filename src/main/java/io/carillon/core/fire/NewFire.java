package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.core.job.Route;
import io.carillon.core.job.Routing;
import io.carillon.core.run.LiveRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A fire that has no id yet.
 *
 * @param dueAt when it may start: its scheduled instant, unless it repeats a past one
 * @param shards all of them, or only those that are to run again
 */
public record NewFire(
        Job job, Trigger trigger, Instant scheduledAt, Instant dueAt, FireDetail detail, List<Shard> shards) {
    public static NewFire of(Job job, Trigger trigger, Instant at, FireDetail detail) {
        return of(job, trigger, at, at, detail);
    }

    public static NewFire of(Job job, Trigger trigger, Instant scheduledAt, Instant dueAt, FireDetail detail) {
        Routing routing = job.spec().routing();
        boolean broadcast = routing.route() == Route.BROADCAST && detail.executor() == null;
        return new NewFire(
                job,
                trigger,
                scheduledAt,
                dueAt,
                detail,
                broadcast ? List.of(Shard.UNSPREAD) : Shard.all(routing.shards()));
    }

    /** With the start of its span on record, which a retry's row would no longer tell. */
    NewFire timed() {
        return dueAt.equals(scheduledAt)
                ? this
                : new NewFire(job, trigger, scheduledAt, dueAt, detail.traced(detail.traceparent(), dueAt), shards);
    }

    /** Its first attempts, numbered from the given ids. */
    public List<LiveRun> runs(Iterator<Long> ids) {
        Fire fire = new Fire(ids.next(), job.id(), job.groupId(), trigger, scheduledAt, detail);
        List<LiveRun> runs = new ArrayList<>(shards.size());
        for (Shard shard : shards) {
            runs.add(LiveRun.unrouted(runs.isEmpty() ? fire.id() : ids.next(), fire, shard, 1, dueAt));
        }
        return runs;
    }
}
