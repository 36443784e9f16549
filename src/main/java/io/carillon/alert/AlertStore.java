package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.flow.run.StepState;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends and lists alerts. {@link TroubleStore} opens them. */
public final class AlertStore {
    /** What {@link #alert} needs, from {@link #TABLES}. */
    static final String COLUMNS =
            "a.*, case when a.group_id = 0 then '' else coalesce(g.name, '(deleted)') end as group_name,"
                    + " job.name as job_name, job.kind as job_kind";

    static final String TABLES =
            "alert a left join job_group g on g.id = a.group_id left join job on job.id = a.job_id";

    private AlertStore() {}

    /** Resolves what a success of these jobs puts right. A late fire's own success leaves its misfire open. */
    static Future<Void> recover(Tx tx, Collection<Long> jobIds) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                        update alert set resolved_at = now()
                        where job_id = any(#{jobIds}) and closed_at is null and resolved_at is null
                          and (kind in ('deadline', 'at_risk') or kind = 'misfire' and last_at < now()
                               or kind = 'failure' and not exists (select from job_result where job_id = alert.job_id and failing))
                        returning job_id
                        """)
                .with("jobIds", Columns.longs(jobIds))
                .list(row -> row.getLong("job_id"))
                .map(resolved -> TroubleStore.notifyNodes(tx, resolved));
    }

    /** The open alerts about long runs and missing executors. */
    static Future<List<Alert>> lasting(Tx tx) {
        return tx.sql("select " + COLUMNS + " from " + TABLES
                        + " where closed_at is null and resolved_at is null and a.kind in ('too_long', 'no_executor')")
                .list(AlertStore::alert);
    }

    /** Their conditions have ended. */
    static Future<Void> resolve(Tx tx, List<Alert> alerts) {
        if (alerts.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("update alert set resolved_at = now() where id = any(#{ids})")
                .with("ids", Columns.longs(alerts, Alert::id))
                .execute()
                .mapEmpty();
    }

    /** Closes the alerts of flows in which no step waits for approval any more, so that the next such step is news. */
    static Future<Integer> closeApproved(Tx tx) {
        return tx.sql("""
                update alert set resolved_at = now(), closed_at = now()
                where id in (select id from alert a
                             where kind = 'approval' and closed_at is null
                               and not exists (select from flow_run where flow_id = a.job_id and state in ('running', 'paused')
                                                                      and strpos(steps, #{awaiting}) > 0)
                             for no key update skip locked)
                """)
                .with("awaiting", StepState.letters(List.of(StepState.AWAITING_APPROVAL)))
                .execute();
    }

    /** Ends alerts without a word to anyone. The next occurrence opens a new one. */
    static Future<Void> close(Tx tx, List<Alert> alerts) {
        if (alerts.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                        update alert set resolved_at = coalesce(resolved_at, now()), closed_at = now()
                        where id = any(#{ids}) and closed_at is null
                        """)
                .with("ids", Columns.longs(alerts, Alert::id))
                .execute()
                .mapEmpty();
    }

    /** Closes the alerts that have stayed resolved for their quiet time, and those whose job or group is gone. */
    static Future<Integer> closeSettled(Tx tx) {
        return tx.sql("""
                update alert set closed_at = now(), resolved_at = coalesce(resolved_at, now())
                where id in (select a.id from %s join alert_told t on t.alert_id = a.id
                             where a.closed_at is null and a.count = t.count
                               and (a.resolved_at is not null and t.resolved and t.quiet_until < now()
                                    or a.group_id <> 0 and g.id is null
                                    or a.job_id <> 0 and (job.id is null or job.deleted_at is not null))
                             for no key update of a skip locked)
                """.formatted(TABLES)).execute();
    }

    /** Deletes all alerts and deliveries that ended before the retention period, so it gives that none are left. */
    public static Future<Boolean> purge(Tx tx, Duration retention) {
        return tx.sql("delete from alert where closed_at < now() - #{retention}::bigint * interval '1 s'")
                .with("retention", retention.toSeconds())
                .execute()
                .compose(deleted -> AlertDeliveryStore.purge(tx, retention))
                .map(false);
    }

    /** The jobs whose next success matters. */
    static Future<List<Long>> awaitedJobs(Tx tx) {
        return tx.sql(
                        "select job_id from alert where closed_at is null and kind in ('failure', 'misfire', 'deadline', 'at_risk')"
                                + " union select job_id from alert_watch")
                .list(row -> row.getLong("job_id"));
    }

    static Future<Optional<Alert>> find(Tx tx, long id) {
        return tx.sql("select " + COLUMNS + " from " + TABLES + " where a.id = #{id}")
                .with("id", id)
                .first(AlertStore::alert);
    }

    /** Newest first. */
    static Future<Page<Alert>> list(Tx tx, GroupScope scope, Alert.Filter filter, Paging paging) {
        Where where = new Where()
                .and(
                        filter.group() == null ? "(a.group_id = any(?) or a.group_id = 0)" : "a.group_id = any(?)",
                        Where.groups(scope))
                .and("a.job_id = ?", filter.jobId())
                .and("a.kind = ?", word(filter.kind()))
                .and("a.id < ?", paging.after(Long::valueOf));
        if (filter.state() != null) {
            where.and(
                    filter.state() == Alert.State.OPEN
                            ? "closed_at is null and resolved_at is null"
                            : "resolved_at is not null");
        }
        String sql = "select " + COLUMNS + " from " + TABLES + " where" + where + "order by a.id desc limit "
                + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(AlertStore::alert).map(rows -> paging.page(rows, Alert::id));
    }

    static Alert alert(Row row) {
        Trouble trouble = new Trouble(
                Rows.word(row, "kind", AlertRules.Event.class),
                row.getInteger("group_id"),
                row.getLong("job_id"),
                row.getLong("count"),
                Reasons.phrase(row.getString("reason"), Reasons.coded(row, "reason_code")),
                row.getLong("run_id"),
                row.getString("run_state") == null ? null : Rows.word(row, "run_state", RunState.class),
                row.getLong("flow_run_id"));
        return new Alert(
                row.getLong("id"),
                trouble,
                row.getString("group_name"),
                row.getString("job_name"),
                "flow".equals(row.getString("job_kind")),
                Rows.instant(row, "opened_at"),
                Rows.instant(row, "last_at"),
                Rows.instantOrNull(row, "resolved_at"));
    }

    static @Nullable String word(@Nullable Enum<?> constant) {
        return constant == null ? null : Words.of(constant);
    }
}
