package io.carillon.core.run;

import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;

/**
 * The hourly totals of jobs and groups, and the plain successes among the last results of jobs. A small batch of
 * results is counted as it is stored. A large one, or one that finds another being counted, leaves a row in
 * {@code uncounted} instead. So a frequent job's totals are rewritten once for several runs, and no result waits for them.
 */
public final class TotalsStore {
    private static final String SUMS = """
            count(*) filter (where final = 'succeeded'),
            count(*) filter (where final in ('failed', 'timed_out', 'lost')),
            count(*) filter (where final in ('killed', 'cancelled')),
            coalesce(sum(coalesce(instants, 1)) filter (where final = 'skipped'), 0)
            """;

    private static final String ADD_SUMS = """
            succeeded = t.succeeded + excluded.succeeded, failed = t.failed + excluded.failed,
            stopped = t.stopped + excluded.stopped, skipped = t.skipped + excluded.skipped
            """;

    /** Adds the rows of {@code counted}. It locks in key order, so that two transactions do not deadlock. */
    private static final String COUNT = """
            by_job as (
                insert into job_hour as t
                select job_id, hour, %1$s, (array_agg(id) filter (where id is not null))[count(id)],
                       max(ended_at) filter (where id is not null)
                from (select job_id, hour, id, final, instants, ended_at from counted
                      order by job_id, hour, batch, ended_at, id) in_order
                group by job_id, hour order by job_id, hour
                on conflict (job_id, hour) do update set %2$s,
                    last_run_id = coalesce(excluded.last_run_id, t.last_run_id), last_at = coalesce(excluded.last_at, t.last_at)),
            by_group as (
                insert into group_hour as t
                select hour, group_id, %1$s, count(late), coalesce(sum(late), 0), coalesce(max(late), 0)
                from counted group by hour, group_id order by hour, group_id
                on conflict (hour, group_id) do update set %2$s, started = t.started + excluded.started,
                    late_ms_sum = t.late_ms_sum + excluded.late_ms_sum, late_ms_max = greatest(t.late_ms_max, excluded.late_ms_max))
            """.formatted(SUMS, ADD_SUMS);

    /** The id of a run that is a whole fire and succeeded; else null. Other outcomes are stored by the ledger. */
    private static final String PLAIN_SUCCESS =
            "case when final = 'succeeded' and id = fire_id and shard_total = 1 then id end";

    private static final String LATE = """
            case when trigger = 'schedule' and attempt = 1 and started_at is not null
                 then greatest(0, date_part('epoch', started_at - scheduled_at) * 1000)::bigint end
            """;

    /**
     * For a statement that has the table {@code ended}, with the runs' ids as its first argument. Gives it {@code later}.
     * While any batch waits, all do, which keeps a job's last result in order.
     */
    static final String COUNT_OR_LEAVE = """
            later as (select cardinality($1) >= 200 or exists (select from uncounted) or not %4$s as later),
            left_over as (
                insert into uncounted (hour, job_ids, group_ids, run_ids, states, instants, ended_at, late_ms)
                select date_trunc('hour', now(), 'UTC'), array_agg(job_id), array_agg(group_id), array_agg(%3$s), array_agg(final),
                       array_agg(instants), array_agg(ended_at), array_agg(%1$s)
                from ended where (select later from later) having count(*) > 0),
            counted as (
                select 0 as batch, date_trunc('hour', now(), 'UTC') as hour, job_id, group_id, %3$s as id, final,
                       instants, ended_at, %1$s as late
                from ended where not (select later from later)),
            %2$s
            """.formatted(LATE, COUNT, PLAIN_SUCCESS, Locks.TRY_TOTALS);

    private static final String CATCH_UP = """
            with taken as (
                delete from uncounted where id = any(array(select id from uncounted order by id limit 500)) returning *),
            counted as not materialized (
                select id as batch, hour, unnest(job_ids) as job_id, unnest(group_ids) as group_id, unnest(run_ids) as id,
                       unnest(states) as final, unnest(instants) as instants, unnest(ended_at) as ended_at, unnest(late_ms) as late
                from taken),
            %s
            select coalesce(sum(cardinality(run_ids)), 0) as runs from taken
            """.formatted(COUNT);

    private TotalsStore() {}

    /** Counts the oldest batches that were left, on one node at a time. Gives how many runs that was. */
    public static Future<Long> catchUp(Tx tx) {
        return Locks.totals(tx)
                .compose(locked -> tx.command("set local work_mem = '64MB'"))
                .compose(set -> tx.sql(CATCH_UP).one(row -> row.getLong("runs")));
    }
}
