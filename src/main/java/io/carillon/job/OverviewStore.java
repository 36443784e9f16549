package io.carillon.job;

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

/** Totals, and the jobs that fire soon. None of it reads history. */
public final class OverviewStore {
    /** Some of the jobs that fire soon, and how many there are in all. */
    public record Sample(List<Long> jobIds, long total) {}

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

    private static Where during(Period period) {
        return new Where()
                .and("hour >= ?", period.from().truncatedTo(ChronoUnit.HOURS))
                .and("hour < ?", period.to());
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
