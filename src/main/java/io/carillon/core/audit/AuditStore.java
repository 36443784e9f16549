package io.carillon.core.audit;

import io.carillon.core.fire.TextBudget;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;

/** The audit trail. */
public final class AuditStore {
    /** The one action whose lines expire with the history, since programs make thousands a second. */
    public static final String TRIGGER = "trigger";

    private static final int ROWS_PER_PURGE = 20_000;

    /** A column of settings, with the present names of the group and the child jobs whose ids it holds. */
    private static final String NAMED = """
            a.%1$s || jsonb_strip_nulls(jsonb_build_object(
                'group', (select name from job_group where id = (a.%1$s ->> 'groupId')::int),
                'children', (select jsonb_agg(name order by id) from job
                             where id = any(array(select jsonb_array_elements_text(a.%1$s -> 'childIds')::bigint))))) as %1$s
            """;

    private AuditStore() {}

    public static Future<Void> add(Tx tx, List<AuditEntry> entries) {
        if (entries.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                insert into audit (who, action, object, name, group_id, before, after)
                select who, action, object, name, group_id, before::jsonb, after::jsonb
                from unnest(#{whos}::text[], #{actions}::text[], #{objects}::text[], #{names}::text[], #{groupIds}::int[], #{befores}::text[], #{afters}::text[])
                     new(who, action, object, name, group_id, before, after)
                """)
                .with("whos", Columns.texts(entries, AuditEntry::who))
                .with("actions", Columns.texts(entries, AuditEntry::action))
                .with("objects", Columns.texts(entries, AuditEntry::object))
                .with("names", Columns.texts(entries, AuditEntry::name))
                .with("groupIds", Columns.ints(entries, AuditEntry::groupId))
                .with("befores", Columns.json(entries, AuditEntry::before))
                .with("afters", Columns.json(entries, AuditEntry::after))
                .execute()
                .mapEmpty();
    }

    /** Newest first. */
    public static Future<Page<AuditView>> list(Tx tx, AuditView.Filter filter, Paging paging) {
        Where where = new Where()
                .and(
                        "(strpos(lower(a.name), lower(?)) > 0 or strpos(lower(who), lower(?)) > 0 or object = ?)",
                        filter.search())
                .and("who = ?", filter.who())
                .and("action = ?", filter.action())
                .and("object = ?", filter.object())
                .and("g.name = ?", filter.group())
                .and("a.at >= ?", filter.from())
                .and("a.at < ?", filter.to())
                .and("a.id < ?", paging.after(Long::valueOf));
        String sql = "select a.id, a.at, who, action, object, a.name, g.name as group_name, "
                + NAMED.formatted("before") + ", " + NAMED.formatted("after")
                + " from audit a left join job_group g on g.id = a.group_id where" + where + "order by a.id desc limit "
                + where.bind(paging.rows());
        return new TextBudget(sql, "octet_length(concat(r.before, r.after))", "order by id desc")
                .page(tx, where, AuditStore::view, paging, AuditView::id);
    }

    /** Deletes a bounded number of lines about triggers that are past retention. Gives whether more may be left. */
    public static Future<Boolean> purgeTriggers(Tx tx, Duration retention) {
        return tx.sql("""
                delete from audit where id = any(array(
                    select id from audit where action = 'trigger' and at < now() - #{retention}::bigint * interval '1 ms' limit #{limit}::int))
                """)
                .with("retention", retention.toMillis())
                .with("limit", ROWS_PER_PURGE)
                .execute()
                .map(deleted -> deleted == ROWS_PER_PURGE);
    }

    private static AuditView view(Row row) {
        return new AuditView(
                row.getLong("id"),
                Rows.instant(row, "at"),
                row.getString("who"),
                row.getString("action"),
                row.getString("object"),
                row.getString("name"),
                row.getString("group_name"),
                Rows.json(row, "before").raw(),
                Rows.json(row, "after").raw());
    }
}
