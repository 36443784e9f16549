package io.carillon.xxljob.importer;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.carillon.xxljob.Imported;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/** Another scheduler's runs and totals. They go straight into history, so nothing retries or alerts them. */
public final class ImportedHistoryStore {
    /** No group has this id: the source's totals are for all its groups together. */
    private static final int ALL_GROUPS = 0;

    /** The range on {@code id} makes one index scan per partition, where a probe per row would make thousands. */
    private static final String ADD_RUNS = """
            with taken as materialized (
                select id from run where id between $11 and $12 union all select id from live_run where id between $11 and $12),
            stored as (
                insert into run (id, fire_id, job_id, stored_at, scheduled_at, ended_at, group_id, shard_index, shard_total,
                                 attempt, trigger, state, executor, message, detail)
                select o.id, o.id, o.job_id, greatest($13, least(o.ended_at, now())), o.triggered_at, o.ended_at, job.group_id,
                       o.shard_index, o.shard_total, 1, 'schedule', o.state, o.executor, o.message,
                       jsonb_build_object('by', $14::text, 'param', o.param)
                from unnest($1::bigint[], $2::bigint[], $3::timestamptz[], $4::timestamptz[], $5::int[], $6::int[], $7::text[],
                            $8::text[], $9::text[], $10::text[])
                     o(id, job_id, triggered_at, ended_at, shard_index, shard_total, state, executor, param, message)
                join imported_job i using (job_id) join job on job.id = o.job_id
                where o.id not in (select id from taken) and (o.state <> 'lost' or i.cut_over_at is not null)
                returning id, job_id, stored_at, ended_at, state),
            by_job as (
                insert into job_hour as t
                select job_id, date_trunc('hour', stored_at, 'UTC'), count(*) filter (where state = 'succeeded'),
                       count(*) filter (where state in ('failed', 'timed_out', 'lost')), 0, count(*) filter (where state = 'skipped'),
                       (array_agg(id))[count(*)], max(ended_at), (array_agg(state))[count(*)]
                from (select * from stored order by job_id, ended_at, id) in_order
                group by 1, 2 order by 1, 2
                on conflict (job_id, hour) do update set succeeded = t.succeeded + excluded.succeeded,
                    failed = t.failed + excluded.failed, skipped = t.skipped + excluded.skipped,
                    last_run_id = case when excluded.last_at >= t.last_at then excluded.last_run_id else t.last_run_id end,
                    last_state = case when excluded.last_at >= t.last_at then excluded.last_state else t.last_state end,
                    last_at = greatest(t.last_at, excluded.last_at))
            select count(*)::int from stored
            """;

    private ImportedHistoryStore() {}

    public static Future<Void> makePartitions(Tx tx, Instant since) {
        return tx.execute("select make_run_partitions($1, now() + interval '1 day')", since)
                .mapEmpty();
    }

    /**
     * Adds runs that ended after {@code since}, given in the order of their ids, and says how many were new. One without
     * a result may yet get one, so it is left out until its job has been cut over.
     */
    public static Future<Integer> addRuns(Tx tx, List<Imported.Run> runs, Instant since) {
        return tx.list(
                        ADD_RUNS,
                        row -> row.getInteger(0),
                        Columns.longs(runs, Imported.Run::id),
                        Columns.longs(runs, Imported.Run::jobId),
                        Columns.instants(runs, Imported.Run::triggeredAt),
                        Columns.instants(runs, Imported.Run::endedAt),
                        Columns.ints(runs, run -> run.shard().index()),
                        Columns.ints(runs, run -> run.shard().total()),
                        Columns.words(runs, Imported.Run::state),
                        Columns.texts(runs, Imported.Run::executor),
                        Columns.texts(runs, Imported.Run::param),
                        Columns.texts(runs, Imported.Run::message),
                        runs.get(0).id(),
                        runs.get(runs.size() - 1).id(),
                        since,
                        Imported.BY)
                .map(counts -> counts.get(0));
    }

    public static Future<Integer> putDays(Tx tx, List<Imported.Day> days) {
        return tx.execute(
                """
                insert into group_hour
                select hour, $4::int, sum(succeeded), sum(failed), 0, 0, 0, 0, 0
                from unnest($1::timestamptz[], $2::bigint[], $3::bigint[]) day(hour, succeeded, failed) group by hour
                on conflict (hour, group_id) do update set succeeded = excluded.succeeded, failed = excluded.failed
                """,
                Columns.instants(days, Imported.Day::start),
                Columns.longs(days, Imported.Day::succeeded),
                Columns.longs(days, Imported.Day::failed),
                ALL_GROUPS);
    }
}
