package io.carillon.tracing;

import io.carillon.core.fire.Fire;
import io.carillon.flow.run.FlowRun;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What spans need beyond an ended run. It is read here so that a node without tracing does not pay for it. */
final class SpanStore {
    /** A step's wait for an event, a time, another flow or a person, with the name of its span. */
    record WaitingStep(Fire flow, String name, Instant from, Instant to) {}

    /** {@code executor} is null for a run that was never sent; {@code earlierEnd} is that of the attempt before. */
    record Course(
            @Nullable String executor,
            @Nullable Instant startedAt,
            @Nullable Instant earlierEnd) {
        static final Course UNKNOWN = new Course(null, null, null);
    }

    private SpanStore() {}

    /** By id, for runs that this transaction has just put in history. */
    static Future<Map<Long, Course>> courses(Tx tx, List<Long> runIds) {
        Map<Long, Course> courses = new HashMap<>();
        if (runIds.isEmpty()) {
            return Future.succeededFuture(courses);
        }
        // A fire's first run is found by its id, and only the others are in the index by fire.
        return tx.sql("""
                select r.id, r.executor, r.started_at, case when r.attempt > 1 then (
                    select max(stored_at) from (
                        select stored_at, shard_index, attempt from run where id = r.fire_id
                        union all
                        select stored_at, shard_index, attempt from run where fire_id = r.fire_id and fire_id <> id) earlier
                    where earlier.shard_index = r.shard_index and earlier.attempt = r.attempt - 1) end as earlier_end
                from run r where r.id = any(#{ids}) and r.stored_at >= now()
                """)
                .with("ids", Columns.longs(runIds))
                .list(row -> courses.put(
                        row.getLong("id"),
                        new Course(
                                row.getString("executor"),
                                Rows.instantOrNull(row, "started_at"),
                                Rows.instantOrNull(row, "earlier_end"))))
                .map(courses);
    }

    /** Those that ended under these fires of flows, and not before a resume. */
    static Future<List<WaitingStep>> waitingSteps(Tx tx, List<Fire> flows) {
        if (flows.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.sql("""
                select fire.number::int, wait.*
                from unnest(#{runs}::bigint[], #{starts}::timestamptz[]) with ordinality fire(run_id, start, number)
                join flow_run r on r.id = any(array[fire.run_id])
                join flow_step s on s.flow_run_id = r.id and (s.fire_ids = '{}' or s.noted_at is not null),
                lateral (select definition -> 'steps' as steps, definition -> 'steps' -> s.position as step
                         from flow_version where id = r.version_id) v,
                lateral (
                    select 'step ' || (step ->> 'name') as name, s.started_at, s.ended_at
                    where s.fire_ids = '{}' and s.started_at is not null
                    union all
                    select 'approval ' || (step ->> 'name'),
                           greatest(fire.start, r.started_at, (
                               select max(coalesce(ended_at, noted_at)) from flow_step parent
                               where flow_run_id = r.id and step -> 'after' ? (v.steps -> parent.position ->> 'name'))),
                           coalesce(s.noted_at, s.ended_at)
                    where step -> 'approval' = 'true') wait
                where wait.ended_at >= fire.start
                """)
                .with("runs", Columns.longs(flows, FlowRun::idOf))
                .with("starts", Columns.instants(flows, FireSpans::startOf))
                .list(row -> new WaitingStep(
                        flows.get(row.getInteger("number") - 1),
                        row.getString("name"),
                        Rows.instant(row, "started_at"),
                        Rows.instant(row, "ended_at")));
    }
}
