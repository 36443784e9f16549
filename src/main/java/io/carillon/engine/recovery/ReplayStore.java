package io.carillon.engine.recovery;

import io.carillon.core.job.ScheduleStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;

/** The statements of a {@link Replay}. They use the planner tricks that {@link Connector#withIndexPlans} explains. */
final class ReplayStore {
    private static final String RAN = """
            unnest(#{ids}::bigint[], #{fires}::bigint[], #{jobs}::bigint[], #{instants}::timestamptz[], #{shards}::int[],
                   #{totals}::int[], #{attempts}::int[], #{executors}::text[], #{instances}::text[], #{causes}::text[])
                ran(id, fire_id, job_id, scheduled_at, shard_index, shard_total, attempt, executor, instance, cause)
            """;

    /** The live runs of the fire of {@code ran}. {@code offset 0} keeps the subquery a probe of the index for each. */
    private static final String OF_ITS_FIRE =
            ", lateral (select * from live_run where job_id = ran.job_id and fire_id = ran.fire_id offset 0) live ";

    private ReplayStore() {}

    /** Those of the runs that are in history. */
    static Future<List<Long>> ended(Tx tx, Collection<Long> runIds) {
        return tx.sql("select id from run where id = any(#{ids})")
                .with("ids", Columns.longs(runIds))
                .list(row -> row.getLong("id"));
    }

    /** A fire's id is that of its first run, which is live or in history. */
    static Future<List<Long>> knownFires(Tx tx, Collection<Long> fireIds) {
        return tx.sql("select id from run where id = any(#{ids}) union select id from live_run where id = any(#{ids})")
                .with("ids", Columns.longs(fireIds))
                .list(row -> row.getLong("id"));
    }

    /** Runs written ahead for the same instants, which an edit that is lost now had withdrawn. */
    static Future<List<Long>> unsentRivals(Tx tx, Collection<Inquiry.Ran> lost) {
        return with(tx, "select live.id from " + RAN + """
                        , lateral (select id from live_run
                                   where job_id = ran.job_id and scheduled_at = ran.scheduled_at
                                     and trigger in ('schedule', 'misfire') and state = 'scheduled' offset 0) live
                        """, lost).list(row -> row.getLong("id"));
    }

    static Future<List<ScheduleStore.Due>> nextInstants(Tx tx, Collection<Long> jobIds) {
        return tx.sql(
                        "select job_id, version, next_at from job_schedule where job_id = any(#{ids}) and next_at is not null")
                .with("ids", Columns.longs(jobIds))
                .list(row -> new ScheduleStore.Due(
                        row.getLong("job_id"), row.getInteger("version"), Rows.instant(row, "next_at")));
    }

    /** Marks as running, and returns, the runs of flows that have not begun though their steps ran. */
    static Future<List<LiveRun>> beginFlows(Tx tx, Collection<Inquiry.Ran> runs) {
        return tx.sql("""
                        update live_run r set state = 'running', started_at = due_at, intake_at = null, message = null, reason = null
                        where id = any(#{ids}) and state in ('scheduled', 'waiting') and stop_reason is null
                          and (select kind from job where id = r.job_id) = 'flow'
                        returning
                        """ + LiveRunStore.COLUMNS)
                .with(
                        "ids",
                        Columns.longs(runs.stream()
                                .flatMap(Inquiry.Ran::flowRun)
                                .distinct()
                                .toList()))
                .list(LiveRunStore::run);
    }

    /** Gives the children and flow steps that have just been made again the ids and instants that they ran with. */
    static Future<?> renumber(Tx tx, Collection<Inquiry.Ran> lost) {
        return with(
                        tx,
                        "with pairs as materialized (select made.id as made_id, made.flow_run_id, ran.* from " + RAN
                                + """
                            , lateral (select id, (detail ->> 'flowRunId')::bigint as flow_run_id from live_run
                                       where job_id = ran.job_id and id = fire_id and state = 'scheduled'
                                         and ran.cause = trigger || ':' || case when trigger = 'parent' then detail ->> 'sourceFireId'
                                             else concat(detail ->> 'flowRunId', ':', detail ->> 'step') end
                                       offset 0) made),
                        steps as (
                            update flow_step s set fire_ids = array_replace(fire_ids, made_id, pairs.fire_id) from pairs
                            where s.flow_run_id = any(array[pairs.flow_run_id]) and made_id = any(fire_ids)),
                        sharded as (update live_fire f set id = pairs.fire_id from pairs where f.id = any(array[made_id]))
                        update live_run r set fire_id = pairs.fire_id, scheduled_at = pairs.scheduled_at,
                            id = case when r.id = made_id then pairs.fire_id else r.id end
                        from pairs where r.job_id = any(array[pairs.job_id]) and r.fire_id = any(array[made_id])
                        """,
                        lost)
                .execute();
    }

    /** Gives broadcasts that were yet to be spread the number of shards that they ran with, and returns their rows. */
    static Future<List<LiveRun>> spreadBroadcasts(Tx tx, Collection<Inquiry.Ran> runs) {
        return with(
                        tx,
                        "update live_run r set shard_total = ran.shard_total from " + RAN + """
                        where r.id = any(array[ran.fire_id]) and r.job_id + 0 = ran.job_id and r.shard_total = 0
                          and ran.shard_total between 1 and 10000
                        returning
                        """ + LiveRunStore.COLUMNS,
                        runs)
                .list(LiveRunStore::run);
    }

    /** Gives the live rows of these shards and attempts the ids, executors and permits that they ran with. Returns those ids. */
    static Future<List<Long>> markRunning(Tx tx, Collection<Inquiry.Ran> runs) {
        return with(
                        tx,
                        "with found as materialized (select live.id as live_id, ran.* from " + RAN + OF_ITS_FIRE + """
                            where live.shard_index = ran.shard_index and live.attempt = ran.attempt)
                        update live_run r set id = found.id, executor = found.executor, instance = found.instance,
                            route = route + 1, message = case when state = 'running' then message end,
                            reason = case when state = 'running' then reason end,
                            state = case when stop_reason is null then 'running' else 'stopping' end,
                            intake_at = case when stop_reason is not null then intake_at end,
                            (permitted, resources, priority) = (
                                select case when spec -> 'resources' is not null then true end,
                                    array(select jsonb_array_elements_text(spec -> 'resources')), (spec ->> 'priority')::int
                                from job where id = r.job_id)
                        from found where r.id = any(array[live_id])
                        returning r.id
                        """,
                        runs)
                .list(row -> row.getLong("id"));
    }

    private static Statement with(Tx tx, String sql, Collection<Inquiry.Ran> runs) {
        return tx.sql(sql)
                .with("ids", Columns.longs(runs, ran -> ran.item().id()))
                .with("fires", Columns.longs(runs, ran -> ran.item().fireId()))
                .with("jobs", Columns.longs(runs, ran -> ran.item().jobId()))
                .with("instants", Columns.instants(runs, Inquiry.Ran::scheduledAt))
                .with("shards", Columns.ints(runs, ran -> ran.item().shardIndex()))
                .with("totals", Columns.ints(runs, ran -> ran.item().shardTotal()))
                .with("attempts", Columns.ints(runs, ran -> ran.item().attempt()))
                .with("executors", Columns.texts(runs, ran -> ran.executor().address()))
                .with("causes", Columns.texts(runs, ran -> ran.item().trigger()))
                .with(
                        "instances",
                        Columns.texts(runs, ran -> ran.executor().id().instance()));
    }
}
