package io.carillon.task;

import io.carillon.core.fire.TextBudget;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pending tasks by their instants, for the node that starts them. Use a session that keeps to index plans. */
final class DueTaskStore {
    /** The instant of a job's earliest pending task. */
    record Head(long jobId, Instant at) {}

    /** How many of a job's tasks may start now. None is pending before {@code from}. */
    record Quota(long jobId, Instant from, int tasks, int shards) {}

    /** {@code place} is where its row lies while it is locked. Only a task that is rerun has a fire already. */
    record Due(
            long jobId,
            String place,
            String key,
            Instant at,
            @Nullable String param,
            @Nullable Long fireId,
            @Nullable String traceparent) {}

    /** A job's tasks that have started and not ended, and those of them that wait for an executor or for room on one. */
    record UnderWay(long all, long waiting) {
        static final UnderWay NONE = new UnderWay(0, 0);
    }

    private DueTaskStore() {}

    /** Skips from job to job in the index, so the cost follows the number of jobs with tasks and not that of tasks. */
    static Future<List<Head>> heads(Tx tx) {
        return tx.sql("""
                        with recursive head as (
                            (select job_id, at from task where closed_at is null order by job_id, at limit 1)
                            union all
                            select next.* from head, lateral (
                                select job_id, at from task where closed_at is null and job_id > head.job_id
                                order by job_id, at limit 1) next)
                        select job_id, at from head
                        """).list(row -> new Head(row.getLong("job_id"), Rows.instant(row, "at")));
    }

    /**
     * The heads of these jobs, which are known to be no earlier than they were. Before them the index has only the entries
     * of started tasks, hundreds of thousands of them between two vacuums.
     */
    static Future<List<Head>> headsFrom(Tx tx, List<Head> earlier) {
        return tx.list(
                """
                select old.job_id, next.at from unnest($1::bigint[], $2::timestamptz[]) old(job_id, at), lateral (
                    select at from task where job_id = old.job_id and closed_at is null and at >= old.at order by at limit 1) next
                """,
                row -> new Head(row.getLong("job_id"), Rows.instant(row, "at")),
                Columns.longs(earlier, Head::jobId),
                Columns.instants(earlier, Head::at));
    }

    static Future<Map<Long, UnderWay>> underWay(Tx tx, Collection<Long> jobIds) {
        Map<Long, UnderWay> counts = new HashMap<>();
        return tx.sql("""
                        select job_id, count(distinct fire_id) as fires, count(distinct fire_id) filter (where state = 'waiting') as waiting
                        from live_run where job_id = any(#{jobs}) and trigger = 'task' and intake_at is distinct from 'infinity'
                        group by job_id
                        """)
                .with("jobs", Columns.longs(jobIds))
                .list(row ->
                        counts.put(row.getLong("job_id"), new UnderWay(row.getLong("fires"), row.getLong("waiting"))))
                .map(counts);
    }

    /**
     * Locks each job's earliest due tasks, passing over any that is being changed. Each job has an even share of the text
     * that is read at once, and always at least one task.
     */
    static Future<List<Due>> lock(Tx tx, List<Quota> quotas, Instant now) {
        return tx.sql("""
                        select q.job_id, t.place::text, t.key, t.at, t.param, t.traceparent, t.fire_id
                        from unnest(#{jobs}::bigint[], #{starts}::timestamptz[], #{counts}::int[], #{shards}::int[])
                             q(job_id, start, count, shards), lateral (
                            select *, sum(octet_length(param)) over (order by at rows between unbounded preceding and 1 preceding) as earlier
                            from (select ctid as place, key, at, param, traceparent, fire_id from task
                                  where job_id = q.job_id and closed_at is null and at between q.start and #{now}
                                  order by at limit q.count for update skip locked) first) t
                        where coalesce(t.earlier, 0) * q.shards < #{share}::bigint
                        """)
                .with("jobs", Columns.longs(quotas, Quota::jobId))
                .with("starts", Columns.instants(quotas, Quota::from))
                .with("counts", Columns.ints(quotas, Quota::tasks))
                .with("shards", Columns.ints(quotas, Quota::shards))
                .with("now", now)
                .with("share", (long) TextBudget.PAGE / quotas.size())
                .list(row -> new Due(
                        row.getLong("job_id"),
                        row.getString("place"),
                        row.getString("key"),
                        Rows.instant(row, "at"),
                        row.getString("param"),
                        row.getLong("fire_id"),
                        row.getString("traceparent")));
    }

    /** Closes locked tasks. One without a fire is cancelled. */
    static Future<Integer> close(Tx tx, List<Due> tasks, Function<Due, @Nullable Long> fireId) {
        // A plain equality, since only that lets the planner fetch each row by its place.
        return tx.sql("""
                        update task t set fire_id = closed.fire_id, closed_at = now()
                        from unnest(#{rows}::text[], #{fires}::bigint[]) closed(place, fire_id)
                        where t.ctid = closed.place::tid
                        """)
                .with("rows", Columns.texts(tasks, Due::place))
                .with("fires", Columns.longs(tasks, fireId))
                .execute();
    }

    /** Deletes some pending tasks of these jobs, which have been deleted. */
    static Future<Integer> discard(Tx tx, List<Long> jobIds, int limit) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture(0);
        }
        return tx.sql("""
                        delete from task where ctid = any(array(
                            select ctid from task where job_id = any(#{jobs}) and closed_at is null limit #{limit}::int for update skip locked))
                        """)
                .with("jobs", Columns.longs(jobIds))
                .with("limit", limit)
                .execute();
    }
}
