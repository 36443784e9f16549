package io.carillon.xxljob.importer;

import io.carillon.core.run.Reasons;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.carillon.xxljob.Imported;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/** Another scheduler's runs and totals. They go straight into history, so nothing retries or alerts them. */
final class ImportedHistoryStore {
    /** No group has this id: the source's totals are for all its groups together. */
    private static final int ALL_GROUPS = 0;

    /** The range on {@code id} makes one index scan per partition, where a probe per row would make thousands. */
    private static final String ADD_RUNS = """
            with taken as materialized (
                select id from run where id between #{first} and #{last} union all select id from live_run where id between #{first} and #{last}),
            stored as (
                insert into run (id, fire_id, job_id, stored_at, scheduled_at, ended_at, group_id, shard_index, shard_total,
                                 attempt, trigger, state, executor, message, reason, detail)
                select o.id, o.id, o.job_id, greatest(#{since}, least(o.ended_at, now())), o.triggered_at, o.ended_at, job.group_id,
                       o.shard_index, o.shard_total, 1, 'schedule', o.state, o.executor, o.message, o.reason::jsonb,
                       jsonb_build_object('by', #{by}::text, 'param', o.param)
                from unnest(#{ids}::bigint[], #{jobs}::bigint[], #{triggered}::timestamptz[], #{ended}::timestamptz[], #{shards}::int[], #{totals}::int[], #{states}::text[],
                            #{executors}::text[], #{params}::text[], #{messages}::text[], #{reasons}::text[])
                     o(id, job_id, triggered_at, ended_at, shard_index, shard_total, state, executor, param, message, reason)
                join imported_job i using (job_id) join job on job.id = o.job_id
                where o.id not in (select id from taken) and (o.state <> 'lost' or i.cut_over_at is not null)
                returning id, job_id, stored_at, scheduled_at, ended_at, state),
            last_results as (
                insert into job_result as t
                select job_id, id, id, state, scheduled_at, ended_at, state in ('failed', 'timed_out', 'lost')
                from (select distinct on (job_id) * from stored order by job_id, ended_at desc, id desc) s
                where not exists (select from job_hour where job_id = s.job_id and last_at > s.ended_at)
                on conflict (job_id) do update set (fire_id, run_id, state, scheduled_at, ended_at, failing) =
                    (excluded.fire_id, excluded.run_id, excluded.state, excluded.scheduled_at, excluded.ended_at, excluded.failing)
                where excluded.ended_at >= t.ended_at),
            by_job as (
                insert into job_hour as t
                select job_id, date_trunc('hour', stored_at, 'UTC'), count(*) filter (where state = 'succeeded'),
                       count(*) filter (where state in ('failed', 'timed_out', 'lost')), 0, count(*) filter (where state = 'skipped')
                from stored
                group by 1, 2 order by 1, 2
                on conflict (job_id, hour) do update set succeeded = t.succeeded + excluded.succeeded,
                    failed = t.failed + excluded.failed, skipped = t.skipped + excluded.skipped)
            select count(*)::int as added from stored
            """;

    private ImportedHistoryStore() {}

    static Future<Void> makePartitions(Tx tx, Instant since) {
        return tx.sql("select make_run_partitions(#{since}, now() + interval '1 day')")
                .with("since", since)
                .execute()
                .mapEmpty();
    }

    /**
     * Adds runs that ended after {@code since}, given in the order of their ids, and says how many were new. One without
     * a result may yet get one, so it is left out until its job has been cut over.
     */
    static Future<Integer> addRuns(Tx tx, List<Imported.Run> runs, Instant since) {
        return tx.sql(ADD_RUNS)
                .with("ids", Columns.longs(runs, Imported.Run::id))
                .with("jobs", Columns.longs(runs, Imported.Run::jobId))
                .with("triggered", Columns.instants(runs, Imported.Run::triggeredAt))
                .with("ended", Columns.instants(runs, Imported.Run::endedAt))
                .with("shards", Columns.ints(runs, run -> run.shard().index()))
                .with("totals", Columns.ints(runs, run -> run.shard().total()))
                .with("states", Columns.words(runs, Imported.Run::state))
                .with("executors", Columns.texts(runs, Imported.Run::executor))
                .with("params", Columns.texts(runs, Imported.Run::param))
                .with(
                        "messages",
                        Columns.texts(runs, run -> run.message() == null ? null : Reasons.text(run.message())))
                .with("reasons", Columns.json(runs, run -> Reasons.stored(run.message())))
                .with("first", runs.get(0).id())
                .with("last", runs.get(runs.size() - 1).id())
                .with("since", since)
                .with("by", Imported.BY)
                .one(row -> row.getInteger("added"));
    }

    static Future<Integer> putDays(Tx tx, List<Imported.Day> days) {
        return tx.sql("""
                insert into group_hour
                select hour, #{group}::int, sum(succeeded), sum(failed), 0, 0, 0, 0, 0
                from unnest(#{starts}::timestamptz[], #{succeeded}::bigint[], #{failed}::bigint[]) day(hour, succeeded, failed)
                group by hour
                on conflict (hour, group_id) do update set succeeded = excluded.succeeded, failed = excluded.failed
                """)
                .with("starts", Columns.instants(days, Imported.Day::start))
                .with("succeeded", Columns.longs(days, Imported.Day::succeeded))
                .with("failed", Columns.longs(days, Imported.Day::failed))
                .with("group", ALL_GROUPS)
                .execute();
    }
}
