package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The facts behind the alerts that no result announces: deadlines, long runs and groups without an executor. */
final class AlertWatchStore {
    /** A job that must succeed by a deadline. */
    record Watch(long jobId, AlertRules rules, Instant succeededAt, Instant judgedAt) {}

    /** Deadlines up to {@code judgedAt} are dealt with; a null {@code checkAt} means that none follows. */
    record Verdict(long jobId, Instant judgedAt, @Nullable Instant checkAt) {}

    /** The oldest running run of a job that has a limit. */
    record Running(long jobId, int groupId, long runId, Duration age, AlertRules rules) {}

    private AlertWatchStore() {}

    /** Whether there is a current alert, a message to send, or a time limit to keep. */
    static Future<Boolean> anyUnderWay(Tx tx) {
        return tx.sql("""
                select exists (select from alert where closed_at is null)
                    or exists (select from alert_delivery where state = 'pending')
                    or exists (select from alert_watch) or exists (select from timed_alert_job) as under_way
                """).one(row -> row.getBoolean("under_way"));
    }

    /** Watches the enabled jobs that have a deadline, and no others. A changed job is checked again at once. */
    static Future<Void> refresh(Tx tx) {
        return tx.sql("""
                        with wanted as (select * from timed_alert_job where enabled and rules ?| array['deadline', 'successEvery']),
                        dropped as (delete from alert_watch w where not exists (select from wanted where id = w.job_id))
                        insert into alert_watch (job_id, version, rules)
                        select id, version, rules from wanted
                        where not exists (select from alert_watch w
                                          where (w.job_id, w.version, w.rules) = (id, wanted.version, wanted.rules))
                        order by id
                        on conflict (job_id) do update set version = excluded.version, rules = excluded.rules, check_at = now()
                        returning job_id
                        """).list(row -> row.getLong("job_id")).map(watched -> TroubleStore.notifyNodes(tx, watched));
    }

    static Future<Void> succeeded(Tx tx, Collection<Long> jobIds) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("update alert_watch set succeeded_at = now() where job_id = any(#{jobIds})")
                .with("jobIds", Columns.longs(jobIds))
                .execute()
                .mapEmpty();
    }

    /** Locks them, and passes over those whose success is being stored. */
    static Future<List<Watch>> due(Tx tx, int limit) {
        return tx.sql(
                        "select * from alert_watch where check_at <= now() order by check_at limit #{limit} for update skip locked")
                .with("limit", (long) limit)
                .list(row -> new Watch(
                        row.getLong("job_id"),
                        AlertToldStore.rules(row),
                        Rows.instant(row, "succeeded_at"),
                        Rows.instant(row, "judged_at")));
    }

    static Future<Integer> judge(Tx tx, List<Verdict> verdicts) {
        return tx.sql("""
                update alert_watch w set judged_at = v.judged_at, check_at = v.check_at
                from unnest(#{jobIds}::bigint[], #{judgedAts}::timestamptz[], #{checkAts}::timestamptz[]) v(job_id, judged_at, check_at)
                where w.job_id = v.job_id
                """)
                .with("jobIds", Columns.longs(verdicts, Verdict::jobId))
                .with("judgedAts", Columns.instants(verdicts, Verdict::judgedAt))
                .with("checkAts", Columns.instants(verdicts, Verdict::checkAt))
                .execute();
    }

    static Future<List<Running>> running(Tx tx) {
        // An equality would scan the live table for each job, if its statistics were taken during a fan-out.
        return tx.sql("""
                select j.id as job_id, j.rules, r.id, r.group_id, (date_part('epoch', now() - r.started_at) * 1000)::bigint as age
                from timed_alert_job j, lateral (
                    select id, group_id, started_at from live_run
                    where job_id between j.id and j.id and state in ('running', 'stopping') and started_at is not null
                    order by started_at, id limit 1) r
                where j.rules ? 'runningLongerThan'
                """)
                .list(row -> new Running(
                        row.getLong("job_id"),
                        row.getInteger("group_id"),
                        row.getLong("id"),
                        Duration.ofMillis(row.getLong("age")),
                        AlertToldStore.rules(row)));
    }

    /** Those of the groups that have an enabled job, and so need an executor. */
    static Future<List<Integer>> inUse(Tx tx, Collection<Integer> groupIds) {
        if (groupIds.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.sql("""
                select wanted from unnest(#{groupIds}::int[]) wanted
                where exists (select from job where group_id = wanted and kind = 'job' and enabled and deleted_at is null)
                """).with("groupIds", Columns.ints(groupIds, id -> id)).list(row -> row.getInteger("wanted"));
    }
}
