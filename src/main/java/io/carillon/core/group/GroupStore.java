package io.carillon.core.group;

import io.carillon.core.job.AlertRules;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Groups and their tokens. Every write tells {@link Topic#GROUPS}. */
public final class GroupStore {
    /** How a read holds the groups until its transaction ends. */
    public enum Hold {
        NOT,
        AGAINST_DELETION,
        AGAINST_ALL
    }

    private static final String COLUMNS = """
            g.id, g.name, g.title, g.allow_weak_token, g.addresses, g.allowed_ranges, g.alerts, g.created_at,
            case when g.previous_token_until > now() then g.previous_token_until end as previous_token_until
            """;
    private static final String KEYS =
            "select id, name, allow_weak_token, token, previous_token, previous_token_until from job_group";

    private GroupStore() {}

    /** Those that exist, by name. */
    public static Future<Map<String, Group>> named(Tx tx, Collection<String> names, Hold hold) {
        String locking = switch (hold) {
            case NOT -> "";
            case AGAINST_DELETION -> " for key share";
            case AGAINST_ALL -> " for update";
        };
        return tx.list(
                        "select " + COLUMNS + " from job_group g where name = any($1) order by id" + locking,
                        GroupStore::group,
                        Columns.texts(names, name -> name))
                .map(groups -> groups.stream().collect(Collectors.toMap(Group::name, group -> group)));
    }

    public static Future<Page<GroupView>> list(Tx tx, GroupScope scope, Paging paging) {
        Where where = new Where().within(scope, "g.id").and("g.name > ?", paging.after(name -> name));
        String sql = "select " + COLUMNS
                + ", coalesce(jobs, 0) as jobs from job_group g left join"
                + " (select group_id, count(*) as jobs from job where deleted_at is null group by group_id) counts"
                + " on counts.group_id = g.id where" + where + "order by g.name limit " + where.bind(paging.rows());
        return tx.sql(sql)
                .with(where)
                .list(row -> new GroupView(group(row), List.of(), row.getLong("jobs")))
                .compose(views -> executors(
                                tx,
                                views.stream().map(view -> view.group().id()).toList())
                        .map(live -> paging.page(views, view -> view.group().name())
                                .map(view -> new GroupView(
                                        view.group(),
                                        live.getOrDefault(view.group().id(), List.of()),
                                        view.jobs()))));
    }

    /** The live executors by group, in order of address. */
    public static Future<Map<Integer, List<GroupView.LiveExecutor>>> executors(Tx tx, Collection<Integer> groupIds) {
        if (groupIds.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.list("""
                select group_id, address, stock, status, handlers, scripts, problem, joined_at, beat_at
                from executor where group_id = any($1) and status <> 'left' order by address
                """, row -> row, Columns.ints(groupIds, id -> id))
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                row -> row.getInteger("group_id"),
                                Collectors.mapping(GroupStore::executor, Collectors.toList()))));
    }

    public static Future<List<GroupKeys>> keys(Tx tx) {
        return tx.list(KEYS, GroupStore::keys);
    }

    public static Future<GroupKeys> keysOf(Tx tx, int groupId) {
        return tx.list(KEYS + " where id = $1", GroupStore::keys, groupId).map(rows -> rows.get(0));
    }

    /** Empty if the name is taken. */
    public static Future<Optional<Group>> insert(Tx tx, String name, String token, GroupSettings settings) {
        return write(tx, """
                insert into job_group as g (name, title, allow_weak_token, addresses, allowed_ranges, alerts, token)
                values (#{name}, #{title}, #{weak}, #{addresses}, #{ranges}, #{alerts}::text::jsonb, #{token})
                on conflict (name) do nothing
                """, settings, Map.of("name", name, "token", token));
    }

    public static Future<Group> update(Tx tx, int groupId, GroupSettings settings) {
        return write(tx, """
                update job_group g set title = #{title}, allow_weak_token = #{weak}, addresses = #{addresses},
                    allowed_ranges = #{ranges}, alerts = #{alerts}::text::jsonb
                where id = #{id}
                """, settings, Map.of("id", groupId)).map(Optional::orElseThrow);
    }

    /** The token so far stays valid for the grace period, in place of any before it. */
    public static Future<Group> rotate(Tx tx, int groupId, String token, Duration grace) {
        tx.tellAll(Topic.GROUPS);
        return tx.list("""
                update job_group g set token = $2, previous_token = case when $3::bigint > 0 then token end,
                    previous_token_until = case when $3 > 0 then now() + $3 * interval '1 ms' end
                where id = $1 returning
                """ + COLUMNS, GroupStore::group, groupId, token, grace.toMillis())
                .map(rows -> rows.get(0));
    }

    public static Future<Integer> dropPreviousToken(Tx tx, int groupId) {
        tx.tellAll(Topic.GROUPS);
        return tx.execute(
                "update job_group set previous_token = null, previous_token_until = null where id = $1", groupId);
    }

    /** False if the group still has a job or flow. The caller holds it {@link Hold#AGAINST_ALL}. */
    public static Future<Boolean> delete(Tx tx, int groupId) {
        tx.tellAll(Topic.GROUPS);
        return tx.execute(
                        "delete from job_group where id = $1 and not exists (select from job where group_id = $1 and deleted_at is null)",
                        groupId)
                .map(deleted -> deleted > 0);
    }

    private static Future<Optional<Group>> write(
            Tx tx, String sql, GroupSettings settings, Map<String, Object> others) {
        tx.tellAll(Topic.GROUPS);
        Statement statement = tx.sql(sql + " returning " + COLUMNS)
                .with("title", settings.title())
                .with("weak", settings.allowWeakToken())
                .with("addresses", Columns.texts(settings.addresses(), address -> address))
                .with("ranges", Columns.texts(settings.allowedRanges(), range -> range))
                .with(
                        "alerts",
                        settings.alerts() == null
                                ? null
                                : Json.encode(settings.alerts().toMap()));
        others.forEach(statement::with);
        return statement.first(GroupStore::group);
    }

    private static Group group(Row row) {
        GroupSettings settings = new GroupSettings(
                row.getString("title"),
                row.getBoolean("allow_weak_token"),
                Rows.texts(row, "addresses"),
                Rows.texts(row, "allowed_ranges"),
                Rows.json(row, "alerts").orNull(AlertRules::read));
        return new Group(
                row.getInteger("id"),
                row.getString("name"),
                settings,
                Rows.instantOrNull(row, "previous_token_until"),
                Rows.instant(row, "created_at"));
    }

    private static GroupKeys keys(Row row) {
        return new GroupKeys(
                row.getInteger("id"),
                row.getString("name"),
                row.getBoolean("allow_weak_token"),
                row.getString("token"),
                row.getString("previous_token"),
                Rows.instantOrNull(row, "previous_token_until"));
    }

    private static GroupView.LiveExecutor executor(Row row) {
        return new GroupView.LiveExecutor(
                row.getString("address"),
                row.getBoolean("stock") ? GroupView.Kind.XXL_JOB : GroupView.Kind.CARILLON,
                Rows.word(row, "status", Executor.Status.class),
                Rows.texts(row, "handlers"),
                Rows.texts(row, "scripts"),
                row.getString("problem"),
                Rows.instant(row, "joined_at"),
                Rows.instant(row, "beat_at"));
    }
}
