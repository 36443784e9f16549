package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.input.InvalidInput;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What people have been told of each alert, and which alerts have more to tell. */
public final class AlertToldStore {
    /** Opened, resolved and opened again are told at once. After that the job is flapping, and gets summaries. */
    private static final int PROMPT_TURNS = 3;

    /**
     * An alert that has changed since it was last told.
     *
     * @param toldCount 0 if it never was
     * @param log the end of its run's log, or empty
     */
    public record Untold(Alert alert, AlertRules rules, long toldCount, boolean toldResolved, String log) {}

    /** With no deliveries, the alert keeps its earlier ones. */
    public record Told(Untold untold, List<Long> deliveries) {}

    private AlertToldStore() {}

    public static Future<List<Untold>> due(Tx tx, int limit) {
        return tx.list(
                """
                select due.*, (select right(log, 2000) from run where id = due.run_id) as log
                from (select %s, alert_rules(g.alerts, job.spec) as rules,
                             coalesce(t.count, 0) as told_count, coalesce(t.resolved, false) as told_resolved
                      from %s left join alert_told t on t.alert_id = a.id
                      where a.closed_at is null
                        and (t.alert_id is null
                             or t.resolved <> (a.resolved_at is not null) and (t.turns < $1 or t.quiet_until <= now())
                             or t.count < a.count and t.quiet_until <= now())
                      order by a.id limit $2) due
                """.formatted(AlertStore.COLUMNS, AlertStore.TABLES), AlertToldStore::untold, PROMPT_TURNS, (long)
                        limit);
    }

    public static Future<Integer> record(Tx tx, List<Told> told) {
        return tx.execute(
                """
                insert into alert_told as t
                select id, count, resolved, 1, now() + quiet * interval '1 ms', deliveries::bigint[]
                from unnest($1::bigint[], $2::bigint[], $3::boolean[], $4::bigint[], $5::text[]) n(id, count, resolved, quiet, deliveries)
                on conflict (alert_id) do update set
                    count = excluded.count, resolved = excluded.resolved, quiet_until = excluded.quiet_until,
                    turns = t.turns + (t.resolved <> excluded.resolved)::int,
                    deliveries = coalesce(nullif(excluded.deliveries, '{}'), t.deliveries)
                """,
                Columns.longs(told, each -> each.untold().alert().id()),
                Columns.longs(told, each -> each.untold().alert().trouble().count()),
                Columns.flags(told, each -> each.untold().alert().isResolved()),
                Columns.longs(told, each -> each.untold().rules().quietTime().toMillis()),
                Columns.texts(
                        told,
                        each -> each.deliveries().stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(",", "{", "}"))));
    }

    /** One job's unreadable settings must not silence the others. Lists of jobs show the problem. */
    static AlertRules rules(Row row) {
        try {
            return AlertRules.read(Rows.json(row, "rules"));
        } catch (InvalidInput e) {
            return AlertRules.NONE;
        }
    }

    private static Untold untold(Row row) {
        return new Untold(
                AlertStore.alert(row),
                rules(row),
                row.getLong("told_count"),
                row.getBoolean("told_resolved"),
                Objects.requireNonNullElse(row.getString("log"), ""));
    }
}
