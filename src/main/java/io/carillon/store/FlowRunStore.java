package io.carillon.store;

import io.carillon.input.Words;
import io.carillon.model.FlowRun;
import io.carillon.model.FlowVersion;
import io.carillon.model.LiveRun;
import io.carillon.model.StepState;
import io.carillon.model.Trigger;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of flow runs. A flow run whose definition cannot be read is left out of every answer. */
public final class FlowRunStore {
    /**
     * Which flow runs to list; null means any.
     *
     * @param before only those with a lower id
     */
    public record Filter(
            @Nullable Long flowId,
            @Nullable Set<Integer> groupIds,
            FlowRun.@Nullable State state,
            @Nullable LocalDate businessDate,
            long before,
            int limit) {}

    private static final int ROWS_PER_PURGE = 200;

    /** Fires of flows that have no flow run yet. One that is only written ahead may still be withdrawn. */
    private static final String QUEUED = "select " + LiveRunStore.COLUMNS + """
            from live_run r join job on job.id = r.job_id and job.kind = 'flow'
            where r.detail->>'flowRunId' is null and not exists (select from flow_run where id = r.id)
              and (r.due_at <= now() or r.trigger <> 'schedule')
            """;

    private final FlowVersions versions;

    public FlowRunStore(FlowVersions versions) {
        this.versions = versions;
    }

    /** Keeps all others from changing these flow runs or their steps until the transaction ends. */
    public Future<List<FlowRun>> lock(Tx tx, Collection<Long> ids) {
        return ids.isEmpty()
                ? Future.succeededFuture(List.of())
                : read(
                        tx,
                        "select * from flow_run where id = any($1) order by id for no key update",
                        Columns.longs(ids));
    }

    public Future<Optional<FlowRun>> find(Tx tx, long id) {
        return read(tx, "select * from flow_run where id = $1", id)
                .map(runs -> runs.stream().findFirst());
    }

    /** Newest first. */
    public Future<List<FlowRun>> list(Tx tx, Filter filter) {
        return read(
                tx,
                """
                select r.* from flow_run r join job on job.id = r.flow_id
                where r.id < $1 and ($2::bigint is null or r.flow_id = $2) and ($3::int[] is null or job.group_id = any($3))
                  and ($4::text is null or r.state = $4) and ($5::date is null or r.business_date = $5)
                order by r.id desc limit $6::int
                """,
                filter.before(),
                filter.flowId(),
                groups(filter),
                filter.state() == null ? null : Words.of(filter.state()),
                filter.businessDate(),
                filter.limit());
    }

    /** The newest flow run of each of these flows that has one. */
    public Future<List<FlowRun>> latest(Tx tx, Collection<Long> flowIds) {
        return read(tx, """
                select r.* from unnest($1::bigint[]) flow(id),
                    lateral (select * from flow_run where flow_id = flow.id order by id desc limit 1) r
                """, Columns.longs(flowIds));
    }

    /** The live fires with which failed runs of these flows hold back later ones. */
    public static Future<List<Long>> holdingFires(Tx tx, Collection<Long> flowIds) {
        return tx.list(
                "select fire_id from flow_run where flow_id = any($1) and state = 'failed' and fire_id is not null",
                row -> row.getLong(0),
                Columns.longs(flowIds));
    }

    /** The fires that wait for their first turn, newest first. Only the filter's flow, groups and bounds apply. */
    public static Future<List<LiveRun>> queued(Tx tx, Filter filter) {
        return tx.list(
                QUEUED + """
                  and r.id < $1 and ($2::bigint is null or r.job_id = $2) and ($3::int[] is null or job.group_id = any($3))
                order by r.id desc limit $4::int
                """, LiveRunStore::run, filter.before(), filter.flowId(), groups(filter), filter.limit());
    }

    public static Future<Optional<LiveRun>> queued(Tx tx, long id) {
        return tx.first(QUEUED + " and r.id = $1", LiveRunStore::run, id);
    }

    /** Stores new flow runs, and the changes to locked ones. */
    public static Future<Void> put(Tx tx, List<FlowRun> runs) {
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_run (id, flow_id, version_id, trigger, scheduled_at, business_date, flow_param, triggered_by,
                                      state, message, fire_id, group_id, started_at, ended_at, steps, skips)
                select unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::text[]),
                       unnest($5::timestamptz[]), unnest($6::text[])::date, unnest($7::text[]), unnest($8::text[]),
                       unnest($9::text[]), unnest($10::text[]), unnest($11::bigint[]), unnest($12::int[]),
                       unnest($13::timestamptz[]), unnest($14::timestamptz[]), unnest($15::text[]), unnest($16::text[])::int[]
                on conflict (id) do update set state = excluded.state, message = excluded.message, fire_id = excluded.fire_id,
                    group_id = excluded.group_id, started_at = excluded.started_at, ended_at = excluded.ended_at,
                    steps = excluded.steps, skips = excluded.skips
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
                        Columns.texts(runs, run -> run.standing().message()),
                        Columns.longs(runs, run -> run.standing().fireId()),
                        Columns.ints(runs, run -> run.standing().groupId()),
                        Columns.instants(runs, run -> run.standing().startedAt()),
                        Columns.instants(runs, run -> run.standing().endedAt()),
                        Columns.texts(runs, run -> StepState.letters(run.steps())),
                        Columns.texts(runs, run -> FlowVersions.arrayLiteral(run.skips())))
                .mapEmpty();
    }

    /**
     * Deletes a bounded number of flow runs that ended before the retention period, and of definitions that no run
     * keeps. Gives how many.
     */
    public static Future<Long> purge(Tx tx, Duration retention) {
        return tx.list("""
                with runs as (
                    delete from flow_run where id in (
                        select id from flow_run where fire_id is null and ended_at < now() - $1::bigint * interval '1 ms'
                        limit $2::int for update skip locked)
                    returning 1),
                versions as (
                    delete from flow_version where id in (
                        select id from flow_version old where replaced_at < now() - interval '1 day'
                          and exists (select from flow_version where flow_id = old.flow_id and id > old.id)
                          and not exists (select from flow_run where version_id = old.id)
                        limit $2::int for update skip locked)
                    returning 1)
                select (select count(*) from runs) + (select count(*) from versions)
                """, row -> row.getLong(0), retention.toMillis(), ROWS_PER_PURGE)
                .map(rows -> rows.get(0));
    }

    private static @Nullable Object groups(Filter filter) {
        return filter.groupIds() == null ? null : Columns.ints(filter.groupIds(), id -> id);
    }

    private Future<List<FlowRun>> read(Tx tx, String sql, @Nullable Object... arguments) {
        return tx.list(sql, row -> row, arguments)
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
                        row.getString("triggered_by")),
                new FlowRun.Standing(
                        Rows.word(row, "state", FlowRun.State.class),
                        row.getString("message"),
                        row.getLong("fire_id"),
                        row.getInteger("group_id"),
                        Rows.instantOrNull(row, "started_at"),
                        Rows.instantOrNull(row, "ended_at")),
                StepState.ofLetters(row.getString("steps")),
                Set.of(row.getArrayOfIntegers("skips")));
    }
}
