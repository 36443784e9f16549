package io.carillon.job;

import io.carillon.core.job.ExpiringCalendarStore;
import io.carillon.core.job.JobKind;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.LocalDate;
import java.util.List;

/** Finds what needs attention, without reading history. */
final class AttentionStore {
    private static final int SHOWN = 10;

    private static final String FAILING = "select job_id, run_id, ended_at from " + JobViewStore.FAILING + " failing";

    /** Ten seconds late: the schedule has not advanced, or a due run has not started. */
    private static final String LATE = """
            select distinct on (job_id) * from (
                select job_id, null::bigint as run_id, next_at as since from job_schedule where next_at < now() - interval '10 s'
                union all
                select job_id, id, due_at from live_run where state = 'scheduled' and due_at < now() - interval '10 s') late
            order by job_id, since
            """;

    private static final String WAITING =
            "select distinct on (job_id) job_id, id, due_at from live_run where state = 'waiting' order by job_id, due_at";
    private static final String FLAGGED = "select id, null::bigint, updated_at from job where problem is not null";

    private static final String OF_FLOWS =
            "select flow_id, null::bigint, since, flow_run_id, business_date from flow_attention where kind = '%s'";

    private AttentionStore() {}

    static Future<Attention> read(Tx tx, GroupScope scope, LocalDate today) {
        Future<Attention.Jobs> failing = jobs(tx, scope, withoutFlowRun(FAILING), "desc");
        Future<Attention.Jobs> late = jobs(tx, scope, withoutFlowRun(LATE), "asc");
        Future<Attention.Jobs> waiting = jobs(tx, scope, withoutFlowRun(WAITING), "asc");
        Future<Attention.Jobs> flagged = jobs(tx, scope, withoutFlowRun(FLAGGED), "desc");
        Future<Attention.Jobs> holding = jobs(tx, scope, OF_FLOWS.formatted("holding"), "asc");
        Future<Attention.Jobs> approvals = jobs(tx, scope, OF_FLOWS.formatted("approval"), "asc");
        Future<Attention.Jobs> backfills = jobs(
                tx,
                scope,
                withoutFlowRun("select job_id, run_id, ended_at from failed_backfill") + " union all "
                        + OF_FLOWS.formatted("backfill"),
                "asc");
        Future<List<String>> groups = groupsWithoutExecutor(tx, scope);
        Future<List<ExpiringCalendarStore.Expiring>> calendars = ExpiringCalendarStore.list(tx, scope, today);
        return Future.join(List.of(failing, late, waiting, flagged, holding, approvals, backfills, groups, calendars))
                .map(all -> new Attention(
                        failing.result(),
                        late.result(),
                        waiting.result(),
                        flagged.result(),
                        holding.result(),
                        approvals.result(),
                        backfills.result(),
                        groups.result(),
                        calendars.result()));
    }

    private static String withoutFlowRun(String candidates) {
        return "select *, null::bigint, null::date from (" + candidates + ") plain";
    }

    /** Probes for each candidate: the planner overrates their number, and with a plain join would hash every job. */
    private static Future<Attention.Jobs> jobs(Tx tx, GroupScope scope, String candidates, String direction) {
        Where where = new Where().within(scope, "job.group_id").and("job.deleted_at is null");
        return tx.sql("""
                select job.id, job.kind, job.name, (select name from job_group where id = job.group_id) as group_name,
                       c.run_id, c.flow_run_id, c.business_date, c.since,
                       count(*) over () as total, count(*) filter (where job.kind = 'flow') over () as flows
                from (%s) c(job_id, run_id, since, flow_run_id, business_date),
                     lateral (select * from job where id = c.job_id limit 1) job
                where %s order by c.since %s limit %d
                """.formatted(candidates, where, direction, SHOWN))
                .with(where)
                .list(row -> row)
                .map(rows -> new Attention.Jobs(
                        rows.isEmpty() ? 0 : rows.get(0).getLong("total"),
                        rows.isEmpty() ? 0 : rows.get(0).getLong("flows"),
                        rows.stream().map(AttentionStore::item).toList()));
    }

    /**
     * Any plan but the index by group reads every job for each group that has none. The range is taken to be narrow
     * whatever the statistics say, and the sum rules out the index of names.
     */
    private static Future<List<String>> groupsWithoutExecutor(Tx tx, GroupScope scope) {
        Where where = new Where().within(scope, "g.id");
        return tx.sql("""
                select name from job_group g
                where not exists (select from executor where group_id = g.id and status = 'up'
                                                         and (g.addresses = '{}' or address = any(g.addresses))
                                                         and address not in (select address from out_of_service where group_id = g.id))
                  and (select true from job where group_id between g.id and g.id and deleted_at + interval '0' is null
                                              and enabled and kind = 'job' order by group_id, id limit 1) and
                """ + where + "order by name").with(where).list(row -> row.getString("name"));
    }

    private static Attention.Item item(Row row) {
        return new Attention.Item(
                row.getLong("id"),
                Rows.word(row, "kind", JobKind.class),
                row.getString("name"),
                row.getString("group_name"),
                row.getLong("run_id"),
                row.getLong("flow_run_id"),
                row.getLocalDate("business_date"),
                Rows.instant(row, "since"));
    }
}
