package io.carillon.core.run;

import io.carillon.core.cluster.Slices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.ExecutorId;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of runs that have not ended. */
public final class LiveRunStore {
    public static final String COLUMNS = """
            r.id, r.fire_id, r.job_id, r.group_id, r.trigger, r.scheduled_at, r.detail, r.shard_index, r.shard_total,
            r.attempt, r.due_at, r.state, r.executor, r.instance, r.route, r.stop_reason, r.stop_phrase
            """;

    private LiveRunStore() {}

    public static Future<List<Long>> newIds(Tx tx, int count) {
        if (count == 0) {
            return Future.succeededFuture(List.of());
        }
        return tx.list(
                        "select array(select nextval('run_id') from generate_series(1, $1::int))",
                        row -> row.getArrayOfLongs(0),
                        count)
                .map(rows -> Arrays.asList(rows.get(0)));
    }

    /** The live runs of these fires, but not those that a fan-out has parked. The offset keeps the planner to one index probe for each fire. */
    public static Future<List<LiveRun>> ofFires(Tx tx, Collection<Fire> fires) {
        if (fires.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.list(
                "select " + COLUMNS
                        + " from unnest($1::bigint[], $2::bigint[]) f(job_id, fire_id), lateral (select * from live_run where job_id = f.job_id and fire_id = f.fire_id and intake_at is distinct from 'infinity' offset 0) r",
                LiveRunStore::run,
                Columns.longs(fires, Fire::jobId),
                Columns.longs(fires, Fire::id));
    }

    /** Those of the jobs that have a live fire from their own schedule. */
    public static Future<List<Long>> withScheduledFire(Tx tx, List<Long> jobIds) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.list(
                "select distinct job_id from live_run where job_id = any($1) and trigger in ('schedule', 'misfire')",
                row -> row.getLong(0),
                Columns.longs(jobIds));
    }

    /** Deletes, without a record, runs that were written ahead for instants that are no longer due. */
    public static Future<Void> withdraw(Tx tx, List<Long> runIds) {
        if (runIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                        with gone as (delete from live_run where id = any(#{ids}) returning fire_id)
                        delete from live_fire where id = any(array(select fire_id from gone))
                        """).with("ids", Columns.longs(runIds)).execute().mapEmpty();
    }

    /**
     * Asks for runs to stop: the owner cancels those that it has not sent, and has executors kill the others. Gives the
     * ids of those that were live. The first reason given for a run stays.
     */
    public static Future<List<Long>> requestStop(Tx tx, Collection<Long> runIds, Phrase reason) {
        return tx.sql("""
                update live_run set stop_reason = coalesce(stop_reason, #{text}), intake_at = 'epoch',
                    stop_phrase = case when stop_reason is null then #{reason}::jsonb else stop_phrase end,
                    state = case when state = 'running' then 'stopping' else state end
                where id = any(#{ids}) returning id, job_id
                """)
                .with("ids", Columns.longs(runIds))
                .with("text", Reasons.text(reason))
                .with("reason", Reasons.stored(reason))
                .list(row -> {
                    tellIntake(tx, row.getLong("job_id"));
                    return row.getLong("id");
                });
    }

    /** Tells the job's owner that it has rows to take in. */
    public static void tellIntake(Tx tx, long jobId) {
        tx.tellOwnerOnce(Topic.INTAKE, jobId, Slices.of(jobId));
    }

    /** Inserts runs. With {@code forIntake} their owner is told; without, the caller sees to that. */
    public static Future<Void> insert(Tx tx, List<LiveRun> runs, boolean forIntake) {
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        if (forIntake) {
            runs.forEach(run -> tellIntake(tx, run.jobId()));
        }
        Map<FireDetail, Integer> details = new LinkedHashMap<>();
        return tx.execute(
                        """
                        insert into live_run (id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index,
                                              shard_total, attempt, due_at, executor, instance, route, intake_at)
                        select id, fire_id, job_id, group_id, trigger, scheduled_at, (select $16::text::jsonb) -> detail, shard_index,
                               shard_total, attempt, due_at, executor, instance, route, case when $15 then due_at end
                        from (select unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::int[]),
                                     unnest($5::text[]), unnest($6::timestamptz[]), unnest($7::int[]), unnest($8::int[]),
                                     unnest($9::int[]), unnest($10::int[]), unnest($11::timestamptz[]), unnest($12::text[]),
                                     unnest($13::text[]), unnest($14::int[]))
                             new(id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index,
                                 shard_total, attempt, due_at, executor, instance, route)
                        """,
                        Columns.longs(runs, LiveRun::id),
                        Columns.longs(runs, run -> run.fire().id()),
                        Columns.longs(runs, LiveRun::jobId),
                        Columns.ints(runs, run -> run.fire().groupId()),
                        Columns.words(runs, run -> run.fire().trigger()),
                        Columns.instants(runs, run -> run.fire().scheduledAt()),
                        Columns.ints(runs, run -> position(run.fire().detail(), details)),
                        Columns.ints(runs, run -> run.shard().index()),
                        Columns.ints(runs, run -> run.shard().total()),
                        Columns.ints(runs, LiveRun::attempt),
                        Columns.instants(runs, LiveRun::dueAt),
                        Columns.texts(runs, LiveRunStore::address),
                        Columns.texts(runs, LiveRunStore::instance),
                        Columns.ints(runs, LiveRun::route),
                        forIntake,
                        Json.encode(details.keySet().stream()
                                .map(FireDetail::stored)
                                .toList()))
                .mapEmpty();
    }

    /**
     * Inserts the attempt that follows each of these runs of history, for its owner to take in, and gives those without
     * their parameters and inputs, which are copied inside the database.
     */
    public static Future<List<LiveRun>> insertNextAttempts(Tx tx, Collection<Long> endedRunIds, Instant now) {
        return tx.sql("""
                with made as (
                    insert into live_run (id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index, shard_total,
                                          attempt, due_at, intake_at)
                    select nextval('run_id'), fire_id, job_id, (select group_id from job where id = job_id), trigger, scheduled_at,
                           detail, shard_index, shard_total, attempt + 1, greatest(scheduled_at, #{now}), greatest(scheduled_at, #{now})
                    from (select * from run where id = any(#{ids}) order by scheduled_at, id) earlier
                    returning *)
                select %s from made r order by id
                """.formatted(
                                COLUMNS.replace("r.detail", "r.detail - '{param,flowParam,inputs}'::text[] as detail")))
                .with("ids", Columns.longs(endedRunIds))
                .with("now", now)
                .list(row -> {
                    tellIntake(tx, row.getLong("job_id"));
                    return run(row);
                });
    }

    /**
     * Takes the fires that were asked for later along to the group that their job has moved to. Their owner cancels those
     * that it holds already, and those that are tied to one of the old group's executors.
     */
    public static Future<?> followMove(Tx tx, List<Long> jobIds) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                update live_run r set group_id = (select group_id from job where id = r.job_id)
                where job_id = any(#{jobs}) and intake_at is not null and route = 0 and stop_reason is null and detail -> 'executor' is null
                """).with("jobs", Columns.longs(jobIds)).execute();
    }

    /** Each detail is sent once: copies for a thousand shards would be more than a small heap holds. */
    private static @Nullable Integer position(FireDetail detail, Map<FireDetail, Integer> details) {
        return detail.equals(FireDetail.NONE) ? null : details.computeIfAbsent(detail, fresh -> details.size());
    }

    /** Brings the owner's attention now to the runs of deleted jobs that were triggered for later. */
    public static Future<Void> surface(Tx tx, List<Long> deletedJobIds) {
        if (deletedJobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        deletedJobIds.forEach(jobId -> tellIntake(tx, jobId));
        return tx.sql("update live_run set intake_at = 'epoch' where job_id = any(#{jobs}) and intake_at is not null")
                .with("jobs", Columns.longs(deletedJobIds))
                .execute()
                .mapEmpty();
    }

    public static @Nullable String address(LiveRun run) {
        return run.executor() == null ? null : run.executor().address();
    }

    public static @Nullable String instance(LiveRun run) {
        return run.executor() == null ? null : run.executor().instance();
    }

    /** Reads {@link #COLUMNS} by position, as this is done for every run. */
    public static LiveRun run(Row row) {
        Fire fire = new Fire(
                row.getLong(1),
                row.getLong(2),
                row.getInteger(3),
                Words.parse(Trigger.class, row.getString(4)),
                row.getOffsetDateTime(5).toInstant(),
                row.getValue(6) == null ? FireDetail.NONE : FireDetail.read(Rows.json(row, "detail")));
        String address = row.getString(12);
        return new LiveRun(
                row.getLong(0),
                fire,
                new Shard(row.getInteger(7), row.getInteger(8)),
                row.getInteger(9),
                row.getOffsetDateTime(10).toInstant(),
                Words.parse(RunState.class, row.getString(11)),
                address == null ? null : new ExecutorId(address, row.getString(13)),
                row.getInteger(14),
                row.getValue(15) == null ? null : Reasons.read(row, "stop_reason", "stop_phrase"));
    }
}
