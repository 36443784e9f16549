package io.carillon.job;

import io.carillon.core.job.JobKind;
import io.carillon.core.run.Period;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Totals, and what needs attention. None of it reads history. */
public final class OverviewStore {
    /** Some of the jobs that fire soon, and how many there are in all. */
    public record Sample(List<Long> jobIds, long total) {}

    private static final int SHOWN = 10;

    private static final String FAILING = "select job_id, run_id, ended_at from job_result where failing";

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

    private OverviewStore() {}

    /** Hours without a run are left out. */
    public static Future<List<HourTotals>> hours(Tx tx, GroupScope scope, Period period) {
        Where where = during(period).within(scope, "group_id");
        return tx.sql("""
                select hour, sum(succeeded)::bigint as succeeded, sum(failed)::bigint as failed, sum(stopped)::bigint as stopped,
                       sum(skipped)::bigint as skipped, (sum(late_ms_sum) / nullif(sum(started), 0))::bigint as late_mean,
                       max(late_ms_max) filter (where started > 0) as late_max
                from group_hour where
                """ + where + "group by hour order by hour").with(where).list(OverviewStore::totals);
    }

    public static Future<List<HourTotals>> hoursOfJob(Tx tx, long jobId, Period period) {
        Where where = during(period).and("job_id = ?", jobId);
        return tx.sql(
                        "select hour, succeeded, failed, stopped, skipped, null::bigint as late_mean, null::bigint as late_max from job_hour where"
                                + where + "order by hour")
                .with(where)
                .list(OverviewStore::totals);
    }

    public static Future<Attention> attention(Tx tx, GroupScope scope) {
        Future<Attention.Jobs> failing = jobs(tx, scope, FAILING, "desc");
        Future<Attention.Jobs> late = jobs(tx, scope, LATE, "asc");
        Future<Attention.Jobs> waiting = jobs(tx, scope, WAITING, "asc");
        Future<Attention.Jobs> flagged = jobs(tx, scope, FLAGGED, "desc");
        Future<List<String>> groups = groupsWithoutExecutor(tx, scope);
        return Future.join(failing, late, waiting, flagged, groups)
                .map(all -> new Attention(
                        failing.result(), late.result(), waiting.result(), flagged.result(), groups.result()));
    }

    /** A sample, the same each time, of the jobs with an instant to come before {@code until}. */
    public static Future<Sample> firingBefore(Tx tx, GroupScope scope, Instant until, long size) {
        Where where = new Where()
                .and("next_at < ?", until)
                .and(
                        "job_id in (select id from job where group_id = any(?) and deleted_at is null)",
                        Where.groups(scope));
        String sql = "select job_id, count(*) over () as total from job_schedule where" + where
                + "order by hashint8(job_id) limit " + where.bind(size);
        return tx.sql(sql)
                .with(where)
                .list(row -> row)
                .map(rows -> new Sample(
                        rows.stream().map(row -> row.getLong("job_id")).toList(),
                        rows.isEmpty() ? 0 : rows.get(0).getLong("total")));
    }

    /** Probes for each candidate: the planner overrates their number, and with a plain join would hash every job. */
    private static Future<Attention.Jobs> jobs(Tx tx, GroupScope scope, String candidates, String direction) {
        Where where = new Where().within(scope, "job.group_id").and("job.deleted_at is null");
        return tx.sql("""
                select job.id, job.kind, job.name, (select name from job_group where id = job.group_id) as group_name,
                       c.run_id, c.since, count(*) over () as total, count(*) filter (where job.kind = 'flow') over () as flows
                from (%s) c(job_id, run_id, since), lateral (select * from job where id = c.job_id limit 1) job
                where %s order by c.since %s limit %d
                """.formatted(candidates, where, direction, SHOWN))
                .with(where)
                .list(row -> row)
                .map(rows -> new Attention.Jobs(
                        rows.isEmpty() ? 0 : rows.get(0).getLong("total"),
                        rows.isEmpty() ? 0 : rows.get(0).getLong("flows"),
                        rows.stream().map(OverviewStore::item).toList()));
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
                                                         and (g.addresses = '{}' or address = any(g.addresses)))
                  and (select true from job where group_id between g.id and g.id and deleted_at + interval '0' is null
                                              and enabled and kind = 'job' order by group_id, id limit 1) and
                """ + where + "order by name").with(where).list(row -> row.getString("name"));
    }

    private static Where during(Period period) {
        return new Where()
                .and("hour >= ?", period.from().truncatedTo(ChronoUnit.HOURS))
                .and("hour < ?", period.to());
    }

    private static Attention.Item item(Row row) {
        return new Attention.Item(
                row.getLong("id"),
                Rows.word(row, "kind", JobKind.class),
                row.getString("name"),
                row.getString("group_name"),
                row.getLong("run_id"),
                Rows.instant(row, "since"));
    }

    private static HourTotals totals(Row row) {
        return new HourTotals(
                Rows.instant(row, "hour"),
                row.getLong("succeeded"),
                row.getLong("failed"),
                row.getLong("stopped"),
                row.getLong("skipped"),
                row.getLong("late_mean"),
                row.getLong("late_max"));
    }
}
