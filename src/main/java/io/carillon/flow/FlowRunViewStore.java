package io.carillon.flow;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Reasons;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunStore;
import io.carillon.flow.run.FlowStepStore;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds flow runs, and the fires of flows that have none yet. */
public final class FlowRunViewStore {
    /** Fires that begin a flow run, as {@link FlowRun#idOf} tells them. One that is only written ahead may still be withdrawn. */
    private static final String QUEUED = "select " + LiveRunStore.COLUMNS + """
            from live_run r join job on job.id = r.job_id and job.kind = 'flow'
            where r.detail ->> case when r.detail ->> 'step' is null then 'flowRunId' else 'sourceFireId' end is null
              and not exists (select from flow_run where id = r.id)
              and (r.due_at <= now() or r.trigger <> 'schedule') and
            """;

    private final FlowRunStore store;

    public FlowRunViewStore(FlowRunStore store) {
        this.store = store;
    }

    /** It shows as stopping from the moment that it is asked to, which is before its flow's node has acted. */
    public Future<Optional<FlowRun>> find(Tx tx, long id) {
        return store.read(tx, tx.sql("""
                select r.id, version_id, r.fire_id, r.scheduled_at, r.started_at, ended_at, r.group_id, business_date, r.trigger,
                       triggered_by, flow_param, steps, skips, coalesce(live.stop_reason, r.message) as message, parent_id, parent_step,
                       traceparent,
                       case when live.stop_reason is null then r.reason else live.stop_phrase end as reason,
                       case when live.stop_reason is null then r.state else 'stopping' end as state
                from flow_run r left join live_run live on live.id = r.fire_id where r.id = #{id}
                """).with("id", id))
                .map(runs -> runs.stream().findFirst());
    }

    /** Newest first. The filter's group is the caller's to put in the scope. */
    Future<List<FlowRun>> list(Tx tx, FlowRunFilter filter, GroupScope scope, Paging paging) {
        Where where = within(scope, paging)
                .and("r.flow_id = ?", filter.flow())
                .and("r.state = ?", filter.state() == null ? null : Words.of(filter.state()))
                .and("r.business_date = ?", filter.businessDate());
        String sql = "select r.* from flow_run r join job on job.id = r.flow_id where" + where
                + "order by r.id desc limit " + where.bind(paging.rows());
        return store.read(tx, tx.sql(sql).with(where));
    }

    /** The newest flow run of each of these flows that has one. */
    public Future<List<FlowRun>> latest(Tx tx, Collection<Long> flowIds) {
        return store.read(tx, tx.sql("""
                select r.* from unnest(#{flows}::bigint[]) flow(id),
                    lateral (select * from flow_run where flow_id = flow.id order by id desc limit 1) r
                """).with("flows", Columns.longs(flowIds)));
    }

    /** The fires that wait for their first turn, newest first. */
    public static Future<List<Fire>> queued(Tx tx, @Nullable Long flowId, GroupScope scope, Paging paging) {
        Where where = within(scope, paging).and("r.job_id = ?", flowId);
        String sql = QUEUED + where + "order by r.id desc limit " + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(row -> LiveRunStore.run(row).fire());
    }

    /** The fire with this id, if it waits for its first turn. */
    public static Future<List<Fire>> queued(Tx tx, long id) {
        return tx.sql(QUEUED + " r.id = #{id}")
                .with("id", id)
                .list(row -> LiveRunStore.run(row).fire());
    }

    /**
     * The steps of these flow runs whose fire has yet to start, or whose sub-flow has failed and holds its turn, each
     * with the reason. A fire that has lost its first run has started.
     */
    static Future<Map<FlowStepStore.Key, Phrase>> stalled(Tx tx, List<Long> flowRunIds) {
        if (flowRunIds.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql("""
                select flow_run_id, position, first.message, first.reason, (select held from installation) as held
                from flow_step s, lateral (select * from live_run where id = s.fire_ids[cardinality(s.fire_ids)] limit 1) first
                where flow_run_id = any(#{runs}) and ended_at is null and (
                    not exists (select from live_run where job_id = s.job_id and fire_id = first.id and state in ('running', 'stopping'))
                    or exists (select from flow_run where id = s.sub_run_id and state = 'failed'))
                """)
                .with("runs", Columns.longs(flowRunIds))
                .list(row -> Map.entry(
                        FlowStepStore.key(row),
                        Objects.requireNonNullElse(
                                Reasons.read(row, "message", "reason"),
                                row.getBoolean("held")
                                        ? Phrase.of("flow.firingHeld")
                                        : Phrase.of("flow.notStartedYet"))))
                .map(FlowStepStore::toMap);
    }

    /** Why these fires of flows have not had their turn, by id. One that is about to is left out. */
    static Future<Map<Long, Phrase>> keptBack(Tx tx, List<Long> fireIds) {
        if (fireIds.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql("""
                select id, message, reason, held from live_run, installation
                where id = any(#{fires}) and (held or state = 'waiting' and message is not null)
                """)
                .with("fires", Columns.longs(fireIds))
                .list(row -> Map.entry(
                        row.getLong("id"),
                        row.getBoolean("held")
                                ? Phrase.of("run.held")
                                : Objects.requireNonNull(Reasons.read(row, "message", "reason"))))
                .map(FlowStepStore::toMap);
    }

    /** How the flow's stored runs from this business date on stand. */
    static Future<List<DateOrder.Day>> days(Tx tx, long flowId, LocalDate from) {
        return tx.sql("""
                select business_date, max(id) filter (where state = 'succeeded' or fire_id is not null) as taken_by
                from flow_run where flow_id = #{flow} and business_date >= #{from} and state <> 'skipped' group by business_date
                """)
                .with("flow", flowId)
                .with("from", from)
                .list(row -> new DateOrder.Day(row.getLocalDate("business_date"), row.getLong("taken_by")));
    }

    private static Where within(GroupScope scope, Paging paging) {
        return new Where().within(scope, "job.group_id").and("r.id < ?", paging.after(Long::valueOf));
    }
}
