package io.carillon.flow;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunStore;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds flow runs, and the fires of flows that have none yet. */
public final class FlowRunViewStore {
    /** A fire that is only written ahead may still be withdrawn, so it does not count. */
    private static final String QUEUED = "select " + LiveRunStore.COLUMNS + """
            from live_run r join job on job.id = r.job_id and job.kind = 'flow'
            where r.detail->>'flowRunId' is null and not exists (select from flow_run where id = r.id)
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
                       triggered_by, flow_param, steps, skips, coalesce(live.stop_reason, r.message) as message,
                       case when live.stop_reason is null then r.state else 'stopping' end as state
                from flow_run r left join live_run live on live.id = r.fire_id where r.id = #{id}
                """).with("id", id))
                .map(runs -> runs.stream().findFirst());
    }

    /** Newest first. The filter's group is the caller's to put in the scope. */
    public Future<List<FlowRun>> list(Tx tx, FlowRunFilter filter, GroupScope scope, Paging paging) {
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
        return tx.list(QUEUED + " r.id = $1", row -> LiveRunStore.run(row).fire(), id);
    }

    private static Where within(GroupScope scope, Paging paging) {
        return new Where().within(scope, "job.group_id").and("r.id < ?", paging.after(Long::valueOf));
    }
}
