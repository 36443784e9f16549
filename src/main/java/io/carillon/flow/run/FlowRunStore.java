package io.carillon.flow.run;

import io.carillon.core.fire.Trigger;
import io.carillon.core.run.Reasons;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of flow runs. A flow run whose definition cannot be read is left out of every answer. */
public final class FlowRunStore {
    private static final int ROWS_PER_PURGE = 200;

    private final FlowVersionStore versions;

    public FlowRunStore(FlowVersionStore versions) {
        this.versions = versions;
    }

    /** Keeps all others from changing these flow runs or their steps until the transaction ends. */
    private Future<List<FlowRun>> lock(Tx tx, Collection<Long> ids) {
        return ids.isEmpty()
                ? Future.succeededFuture(List.of())
                : read(
                        tx,
                        tx.sql("select * from flow_run where id = any(#{ids}) order by id for no key update")
                                .with("ids", Columns.longs(ids)));
    }

    /** As {@link #lock}, ready to be changed, by id. */
    Future<Map<Long, OpenRun>> open(Tx tx, Collection<Long> ids) {
        return lock(tx, ids).map(runs -> {
            Map<Long, OpenRun> open = new TreeMap<>();
            runs.forEach(run -> open.put(run.id(), new OpenRun(run)));
            return open;
        });
    }

    /** The live fires with which failed runs of these flows hold back later ones. */
    public static Future<List<Long>> holdingFires(Tx tx, Collection<Long> flowIds) {
        return tx.sql(
                        "select fire_id from flow_run where flow_id = any(#{flows}) and state = 'failed' and fire_id is not null")
                .with("flows", Columns.longs(flowIds))
                .list(row -> row.getLong("fire_id"));
    }

    /** Locks the sub-flows of a flow run that have not ended. */
    Future<List<FlowRun>> lockSubFlows(Tx tx, long id) {
        return read(
                tx,
                tx.sql(
                                "select * from flow_run where parent_id = #{id} and fire_id is not null order by id for no key update")
                        .with("id", id));
    }

    /** For each of these runs whose business date has succeeded in a run that a person asked for, the id of that run. */
    static Future<Map<Long, Long>> runByHand(Tx tx, List<FlowRun> runs) {
        if (runs.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql("""
                select due.id, max(r.id) as earlier
                from unnest(#{ids}::bigint[], #{flows}::bigint[], #{dates}::text[]) due(id, flow_id, day)
                join flow_run r on r.flow_id = due.flow_id and r.business_date = due.day::date
                where r.state = 'succeeded' and r.trigger not in ('schedule', 'misfire') group by due.id
                """)
                .with("ids", Columns.longs(runs, FlowRun::id))
                .with("flows", Columns.longs(runs, FlowRun::flowId))
                .with(
                        "dates",
                        Columns.texts(runs, run -> run.occasion().businessDate().toString()))
                .list(row -> Map.entry(row.getLong("id"), row.getLong("earlier")))
                .map(FlowStepStore::toMap);
    }

    /** Writes on the flows' own live runs why they wait, or that they no longer do. */
    static Future<?> tellWhyTheyWait(Tx tx, List<FlowRun> runs) {
        return Future.join(runs.stream()
                .map(run -> {
                    Phrase reason = run.waitReason();
                    return tx.sql("update live_run set message = #{message}, reason = #{reason} where id = #{id}")
                            .with("id", run.standing().fireId())
                            .with("message", reason == null ? null : Reasons.text(reason))
                            .with("reason", Reasons.stored(reason))
                            .execute();
                })
                .toList());
    }

    /** Stores new flow runs, and the changes to locked ones. Every step's result passes here, so it is not a template. */
    public static Future<Void> put(Tx tx, List<FlowRun> runs) {
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_run (id, flow_id, version_id, trigger, scheduled_at, business_date, flow_param, triggered_by,
                                      state, message, fire_id, group_id, started_at, ended_at, steps, skips, reason, parent_id, parent_step,
                                      traceparent)
                select unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::text[]),
                       unnest($5::timestamptz[]), unnest($6::text[])::date, unnest($7::text[]), unnest($8::text[]),
                       unnest($9::text[]), unnest($10::text[]), unnest($11::bigint[]), unnest($12::int[]),
                       unnest($13::timestamptz[]), unnest($14::timestamptz[]), unnest($15::text[]), unnest($16::text[])::int[],
                       unnest($17::text[])::jsonb, unnest($18::bigint[]), unnest($19::text[]), unnest($20::text[])
                on conflict (id) do update set state = excluded.state, message = excluded.message, fire_id = excluded.fire_id,
                    group_id = excluded.group_id, started_at = excluded.started_at, ended_at = excluded.ended_at,
                    steps = excluded.steps, skips = excluded.skips, reason = excluded.reason
                """,
                        Columns.longs(runs, FlowRun::id),
                        Columns.longs(runs, FlowRun::flowId),
                        Columns.longs(runs, run -> run.version().id()),
                        Columns.words(runs, run -> run.occasion().trigger()),
                        Columns.instants(runs, run -> run.occasion().scheduledAt()),
                        Columns.texts(runs, run -> run.occasion().businessDate().toString()),
                        Columns.texts(runs, run -> run.occasion().flowParam()),
                        Columns.texts(runs, run -> run.occasion().by()),
                        Columns.words(runs, run -> run.standing().state()),
                        Columns.texts(runs, run -> Reasons.text(run.standing().message())),
                        Columns.longs(runs, run -> run.standing().fireId()),
                        Columns.ints(runs, run -> run.standing().groupId()),
                        Columns.instants(runs, run -> run.standing().startedAt()),
                        Columns.instants(runs, run -> run.standing().endedAt()),
                        Columns.texts(runs, run -> StepState.letters(run.steps())),
                        Columns.texts(
                                runs,
                                run -> run.skips().stream()
                                        .map(String::valueOf)
                                        .collect(Collectors.joining(",", "{", "}"))),
                        Columns.json(runs, run -> Reasons.stored(run.standing().message())),
                        Columns.longs(
                                runs,
                                run -> run.occasion().parent() == null
                                        ? null
                                        : run.occasion().parent().flowRunId()),
                        Columns.texts(
                                runs,
                                run -> run.occasion().parent() == null
                                        ? null
                                        : run.occasion().parent().step()),
                        Columns.texts(runs, run -> run.occasion().traceparent()))
                .mapEmpty();
    }

    /**
     * Deletes a bounded number of flow runs and events from before the retention period, and of definitions that no run
     * keeps. Gives whether there were any.
     */
    public static Future<Boolean> purge(Tx tx, Duration retention) {
        return tx.sql("""
                with runs as (
                    delete from flow_run where id in (
                        select id from flow_run where fire_id is null and ended_at < now() - #{ms}::bigint * interval '1 ms'
                        limit #{rows}::int for update skip locked)
                    returning 1),
                versions as (
                    delete from flow_version where id in (
                        select id from flow_version old where replaced_at < now() - interval '1 day'
                          and exists (select from flow_version where flow_id = old.flow_id and id > old.id)
                          and not exists (select from flow_run where version_id = old.id)
                        limit #{rows}::int for update skip locked)
                    returning 1),
                events as (
                    delete from flow_event where id in (
                        select id from flow_event where greatest(posted_at, business_date + 1) < now() - #{ms}::bigint * interval '1 ms'
                        limit #{rows}::int for update skip locked)
                    returning 1)
                select exists (table runs) or exists (table versions) or exists (table events) as any
                """)
                .with("ms", retention.toMillis())
                .with("rows", ROWS_PER_PURGE)
                .one(row -> row.getBoolean("any"));
    }

    public Future<List<FlowRun>> read(Tx tx, Statement query) {
        return query.list(row -> row)
                .compose(rows -> versions.byId(
                                tx,
                                rows.stream()
                                        .map(row -> row.getLong("version_id"))
                                        .toList())
                        .map(known -> rows.stream()
                                .flatMap(row -> Stream.ofNullable(known.get(row.getLong("version_id")))
                                        .map(version -> run(row, version)))
                                .toList()));
    }

    private static FlowRun run(Row row, FlowVersion version) {
        return new FlowRun(
                row.getLong("id"),
                version,
                new FlowRun.Occasion(
                        Rows.word(row, "trigger", Trigger.class),
                        Rows.instant(row, "scheduled_at"),
                        row.getLocalDate("business_date"),
                        row.getString("flow_param"),
                        row.getString("triggered_by"),
                        row.getLong("parent_id") == null
                                ? null
                                : new FlowRun.Parent(row.getLong("parent_id"), row.getString("parent_step")),
                        row.getString("traceparent")),
                new FlowRun.Standing(
                        Rows.word(row, "state", FlowRun.State.class),
                        Reasons.phrase(row.getString("message"), Reasons.coded(row, "reason")),
                        row.getLong("fire_id"),
                        row.getInteger("group_id"),
                        Rows.instantOrNull(row, "started_at"),
                        Rows.instantOrNull(row, "ended_at")),
                StepState.ofLetters(row.getString("steps")),
                Set.of(row.getArrayOfIntegers("skips")));
    }
}
