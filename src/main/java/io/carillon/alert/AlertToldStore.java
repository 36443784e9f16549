package io.carillon.alert;

import io.carillon.alert.AlertDelivery.Destination;
import io.carillon.core.job.AlertRules;
import io.carillon.core.job.Recipients;
import io.carillon.input.InvalidInput;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What people have been told of each alert, and which alerts have more to tell. */
final class AlertToldStore {
    /** Opened, resolved and opened again are told at once. After that the job is flapping, and gets summaries. */
    private static final int PROMPT_TURNS = 3;

    /** The rules of the alert {@code a}. For one about the whole installation they name every channel that takes those. */
    private static final String RULES = """
            select case when a.group_id <> 0 then alert_rules(g.alerts, job.spec)
                        else (select jsonb_build_object('channels', coalesce(jsonb_agg(name order by name), '[]'))
                              from alert_channel
                              where settings -> 'installationAlerts' is distinct from 'false'
                                and settings -> 'to' is distinct from '[]') end as rules
            """;

    /**
     * An alert that has changed since it was last told.
     *
     * @param toldCount 0 if it never was
     * @param heard see {@link Destination#listener}
     * @param storedRules as the database has them, to notice a change by
     * @param log the end of its run's log, or empty
     */
    record Untold(
            Alert alert,
            AlertRules rules,
            long toldCount,
            boolean toldResolved,
            List<String> heard,
            @Nullable Object storedRules,
            String log) {}

    /** With no deliveries, the alert keeps its earlier ones. */
    record Told(Untold untold, List<String> heard, List<Long> deliveries) {}

    private AlertToldStore() {}

    /** An open alert whose rules have changed is due at once, since they may name somebody who has not heard of it. */
    static Future<List<Untold>> due(Tx tx, int limit) {
        return tx.sql("""
                select due.*, (select right(log, 2000) from run where id = due.run_id) as log
                from (select %s, r.rules, coalesce(t.count, 0) as told_count, coalesce(t.resolved, false) as told_resolved,
                             coalesce(t.heard, '{}') as heard
                      from %s left join alert_told t on t.alert_id = a.id, lateral (%s) r
                      where a.closed_at is null
                        and (t.alert_id is null
                             or t.resolved <> (a.resolved_at is not null) and (t.turns < #{turns} or t.quiet_until <= now())
                             or t.count < a.count and t.quiet_until <= now()
                             or a.resolved_at is null and t.rules is distinct from r.rules)
                      order by a.id limit #{limit}::int) due
                """.formatted(AlertStore.COLUMNS, AlertStore.TABLES, RULES))
                .with("turns", PROMPT_TURNS)
                .with("limit", limit)
                .list(AlertToldStore::untold);
    }

    /** The rules are noted only while the alert is open, because only then are newcomers told of it. */
    static Future<Integer> record(Tx tx, List<Told> told) {
        return tx.sql("""
                insert into alert_told as t (alert_id, count, resolved, turns, quiet_until, deliveries, heard, rules)
                select id, count, resolved, 1, now() + quiet * interval '1 ms', deliveries::bigint[],
                       array(select jsonb_array_elements_text(heard::jsonb)), case when not resolved then rules::jsonb end
                from unnest(#{ids}::bigint[], #{counts}::bigint[], #{resolved}::boolean[], #{quiet}::bigint[],
                            #{deliveries}::text[], #{heard}::text[], #{rules}::text[])
                     n(id, count, resolved, quiet, deliveries, heard, rules)
                on conflict (alert_id) do update
                set count = excluded.count, resolved = excluded.resolved, quiet_until = excluded.quiet_until,
                    turns = t.turns + (t.resolved <> excluded.resolved)::int, heard = excluded.heard,
                    rules = coalesce(excluded.rules, t.rules),
                    deliveries = coalesce(nullif(excluded.deliveries, '{}'), t.deliveries)
                """)
                .with("ids", Columns.longs(told, each -> each.untold().alert().id()))
                .with(
                        "counts",
                        Columns.longs(
                                told, each -> each.untold().alert().trouble().count()))
                .with(
                        "resolved",
                        Columns.flags(told, each -> each.untold().alert().isResolved()))
                .with(
                        "quiet",
                        Columns.longs(
                                told, each -> each.untold().rules().quietTime().toMillis()))
                .with(
                        "deliveries",
                        Columns.texts(
                                told,
                                each -> each.deliveries().stream()
                                        .map(String::valueOf)
                                        .collect(Collectors.joining(",", "{", "}"))))
                .with("heard", Columns.json(told, Told::heard))
                .with("rules", Columns.json(told, each -> each.untold().storedRules()))
                .execute();
    }

    /** One job's unreadable settings must not silence the others. Lists of jobs show the problem. */
    static AlertRules rules(Row row) {
        try {
            return AlertRules.read(Rows.json(row, "rules"));
        } catch (InvalidInput e) {
            return AlertRules.NONE;
        }
    }

    /** There may be more channels than a job's rules can name. */
    private static AlertRules toEveryChannel(Row row) {
        List<String> channels =
                Rows.json(row, "rules").get("channels").list(Integer.MAX_VALUE, Recipients::channelName);
        return new AlertRules(channels, null, null, null, null, null, null);
    }

    private static Untold untold(Row row) {
        Alert alert = AlertStore.alert(row);
        return new Untold(
                alert,
                alert.trouble().kind().isOfInstallation() ? toEveryChannel(row) : rules(row),
                row.getLong("told_count"),
                row.getBoolean("told_resolved"),
                Rows.texts(row, "heard"),
                Rows.json(row, "rules").raw(),
                Objects.requireNonNullElse(row.getString("log"), ""));
    }
}
