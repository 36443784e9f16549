package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.RunState;
import io.carillon.flow.run.StepState;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.bus.Topic;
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

/** Opens, resolves and lists alerts. */
public final class AlertStore {
    /** What {@link #alert} needs, from {@link #TABLES}. */
    static final String COLUMNS =
            "a.*, coalesce(g.name, '(deleted)') as group_name, job.name as job_name, job.kind as job_kind";

    static final String TABLES =
            "alert a left join job_group g on g.id = a.group_id left join job on job.id = a.job_id";

    private AlertStore() {}

    /** Opens alerts, or counts into those that are current. At most one trouble for each subject and kind. */
    public static Future<Void> raise(Tx tx, Collection<Trouble> troubles) {
        if (troubles.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.list(
                        """
                        with raised as (
                            insert into alert as a (job_id, kind, group_id, count, reason, run_id, run_state, flow_run_id)
                            select * from unnest($1::bigint[], $2::text[], $3::int[], $4::bigint[], $5::text[],
                                                 $6::bigint[], $7::text[], $8::bigint[])
                            order by 1, 2, 3
                            on conflict (job_id, kind, group_id) where closed_at is null do update set
                                count = a.count + excluded.count, reason = excluded.reason, run_id = excluded.run_id,
                                run_state = excluded.run_state, flow_run_id = excluded.flow_run_id, last_at = now(),
                                resolved_at = null
                            returning job_id, opened_at = now() as opened)
                        select job_id from raised where opened
                        """,
                        row -> row.getLong(0),
                        Columns.longs(troubles, Trouble::jobId),
                        Columns.words(troubles, Trouble::kind),
                        Columns.ints(troubles, Trouble::groupId),
                        Columns.longs(troubles, Trouble::count),
                        Columns.texts(troubles, Trouble::reason),
                        Columns.longs(troubles, Trouble::runId),
                        Columns.texts(troubles, each -> word(each.runState())),
                        Columns.longs(troubles, Trouble::flowRunId))
                .map(opened -> tell(tx, opened));
    }

    /** Resolves what a success of these jobs puts right. A late fire's own success leaves its misfire open. */
    public static Future<Void> recover(Tx tx, Collection<Long> jobIds) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.list("""
                        update alert set resolved_at = now()
                        where job_id = any($1) and closed_at is null and resolved_at is null
                          and (kind in ('failure', 'deadline') or kind = 'misfire' and last_at < now())
                        returning job_id
                        """, row -> row.getLong(0), Columns.longs(jobIds)).map(resolved -> tell(tx, resolved));
    }

    /** The open alerts about long runs and missing executors. */
    public static Future<List<Alert>> lasting(Tx tx) {
        return tx.list(
                "select " + COLUMNS + " from " + TABLES
                        + " where closed_at is null and resolved_at is null and a.kind in ('too_long', 'no_executor')",
                AlertStore::alert);
    }

    /** Their conditions have ended. */
    public static Future<Void> resolve(Tx tx, List<Alert> alerts) {
        if (alerts.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute("update alert set resolved_at = now() where id = any($1)", Columns.longs(alerts, Alert::id))
                .mapEmpty();
    }

    /** Closes the alerts of flows in which no step waits for approval any more, so that the next such step is news. */
    public static Future<Integer> closeApproved(Tx tx) {
        return tx.execute("""
                update alert set resolved_at = now(), closed_at = now()
                where id in (select id from alert a
                             where kind = 'approval' and closed_at is null
                               and not exists (select from flow_run where flow_id = a.job_id and state in ('running', 'paused')
                                                                      and strpos(steps, $1) > 0)
                             for no key update skip locked)
                """, StepState.letters(List.of(StepState.AWAITING_APPROVAL)));
    }

    /** Ends alerts without a word to anyone. The next occurrence opens a new one. */
    public static Future<Void> close(Tx tx, List<Alert> alerts) {
        if (alerts.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute("""
                        update alert set resolved_at = coalesce(resolved_at, now()), closed_at = now()
                        where id = any($1) and closed_at is null
                        """, Columns.longs(alerts, Alert::id)).mapEmpty();
    }

    /** Closes the alerts that have stayed resolved for their quiet time, and those whose job or group is gone. */
    public static Future<Integer> closeSettled(Tx tx) {
        return tx.execute("""
                update alert set closed_at = now(), resolved_at = coalesce(resolved_at, now())
                where id in (select a.id from %s join alert_told t on t.alert_id = a.id
                             where a.closed_at is null and a.count = t.count
                               and (a.resolved_at is not null and t.resolved and t.quiet_until < now()
                                    or g.id is null or a.job_id <> 0 and (job.id is null or job.deleted_at is not null))
                             for no key update of a skip locked)
                """.formatted(TABLES));
    }

    /** Deletes all alerts and deliveries that ended before the retention period, so it gives that none are left. */
    public static Future<Boolean> purge(Tx tx, Duration retention) {
        return tx.execute(
                        "delete from alert where closed_at < now() - $1::bigint * interval '1 s'",
                        retention.toSeconds())
                .compose(deleted -> AlertDeliveryStore.purge(tx, retention))
                .map(false);
    }

    /** The jobs whose next success matters. */
    public static Future<List<Long>> awaitedJobs(Tx tx) {
        return tx.list(
                "select job_id from alert where closed_at is null and kind in ('failure', 'misfire', 'deadline')"
                        + " union select job_id from alert_watch",
                row -> row.getLong(0));
    }

    public static Future<Optional<Alert>> find(Tx tx, long id) {
        return tx.first("select " + COLUMNS + " from " + TABLES + " where a.id = $1", AlertStore::alert, id);
    }

    /** Newest first. */
    public static Future<Page<Alert>> list(Tx tx, GroupScope scope, Alert.Filter filter, Paging paging) {
        Where where = new Where()
                .within(scope, "a.group_id")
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
                row.getString("reason"),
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

    static @Nullable Void tell(Tx tx, List<Long> jobIds) {
        if (!jobIds.isEmpty()) {
            tx.tellAll(Topic.ALERTS, jobIds.stream().mapToLong(id -> id).toArray());
        }
        return null;
    }
}
