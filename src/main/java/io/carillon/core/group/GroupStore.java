package io.carillon.core.group;

import io.carillon.core.job.AlertRules;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Keyring;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups and their tokens. Every write tells {@link Topic#GROUPS}. */
public final class GroupStore {
    /** How a read holds the groups until its transaction ends. */
    public enum Hold {
        NOT,
        AGAINST_DELETION,
        AGAINST_ALL
    }

    private static final String COLUMNS = """
            g.id, g.name, g.title, g.allow_weak_token, g.addresses, g.allowed_ranges, g.alerts, g.maintenance, g.version, g.created_at,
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
        return tx.sql("select " + COLUMNS + " from job_group g where name = any(#{names}) order by id" + locking)
                .with("names", Columns.texts(names, name -> name))
                .list(GroupStore::group)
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
                .list(row -> Map.entry(group(row), row.getLong("jobs")))
                .compose(rows -> {
                    List<Integer> ids =
                            rows.stream().map(row -> row.getKey().id()).toList();
                    return FleetStore.executors(tx, ids)
                            .compose(live -> FleetStore.marks(tx, ids)
                                    .map(marks -> paging.page(
                                                    rows, row -> row.getKey().name())
                                            .map(row -> new GroupView(
                                                    row.getKey(),
                                                    live.getOrDefault(
                                                            row.getKey().id(), List.of()),
                                                    marks.getOrDefault(
                                                            row.getKey().id(), List.of()),
                                                    row.getValue()))));
                });
    }

    /** Adds the names that are not known yet, with no query if all are. A name never changes; a deleted group's is empty. */
    public static Future<?> learnNames(Tx tx, Stream<Integer> groupIds, Map<Integer, String> known) {
        List<Integer> unknown =
                groupIds.filter(id -> !known.containsKey(id)).distinct().toList();
        return unknown.isEmpty()
                ? Future.succeededFuture()
                : tx.sql(
                                "select wanted, coalesce((select name from job_group where id = wanted), '') as name from unnest(#{ids}::int[]) wanted")
                        .with("ids", Columns.ints(unknown, id -> id))
                        .list(row -> known.put(row.getInteger("wanted"), row.getString("name")));
    }

    public static Future<List<GroupKeys>> keys(Tx tx) {
        return tx.sql(KEYS).list(row -> keys(row, tx.keyring()));
    }

    public static Future<GroupKeys> keysOf(Tx tx, int groupId) {
        return tx.sql(KEYS + " where id = #{id}").with("id", groupId).one(row -> keys(row, tx.keyring()));
    }

    /** Empty if the name is taken. */
    public static Future<Optional<Group>> insert(Tx tx, String name, String token, GroupSettings settings) {
        return write(
                tx, """
                insert into job_group as g (name, title, allow_weak_token, addresses, allowed_ranges, alerts, maintenance, token)
                values (#{name}, #{title}, #{weak}, #{addresses}, #{ranges}, #{alerts}::text::jsonb,
                    #{maintenance}::text::jsonb, #{token})
                on conflict (name) do nothing
                """, settings, Map.of("name", name, "token", tx.keyring().seal(token)));
    }

    public static Future<Group> update(Tx tx, int groupId, GroupSettings settings) {
        return write(tx, """
                update job_group g set title = #{title}, allow_weak_token = #{weak}, addresses = #{addresses},
                    allowed_ranges = #{ranges}, alerts = #{alerts}::text::jsonb,
                    maintenance = #{maintenance}::text::jsonb, version = version + 1
                where id = #{id}
                """, settings, Map.of("id", groupId)).map(Optional::orElseThrow);
    }

    /** Sets the token, and the one other that stays valid, if any. */
    public static Future<Group> setTokens(
            Tx tx, int groupId, String token, @Nullable String previous, @Nullable Instant until) {
        tx.tellAll(Topic.GROUPS);
        return tx.sql("""
                update job_group g set token = #{token}, previous_token = #{previous}, previous_token_until = #{until}
                where id = #{id} returning
                """ + COLUMNS)
                .with("id", groupId)
                .with("token", tx.keyring().seal(token))
                .with("previous", previous == null ? null : tx.keyring().seal(previous))
                .with("until", until)
                .one(GroupStore::group);
    }

    public static Future<Integer> dropPreviousToken(Tx tx, int groupId) {
        tx.tellAll(Topic.GROUPS);
        return tx.sql("update job_group set previous_token = null, previous_token_until = null where id = #{id}")
                .with("id", groupId)
                .execute();
    }

    /** False if the group still has a job or flow. The caller holds it {@link Hold#AGAINST_ALL}. */
    public static Future<Boolean> delete(Tx tx, int groupId) {
        tx.tellAll(Topic.GROUPS);
        return tx.sql(
                        "delete from job_group where id = #{id} and not exists (select from job where group_id = #{id} and deleted_at is null)")
                .with("id", groupId)
                .execute()
                .map(deleted -> deleted > 0);
    }

    private static Future<Optional<Group>> write(
            Tx tx, String sql, GroupSettings settings, Map<String, Object> others) {
        tx.tellAll(Topic.GROUPS);
        Statement statement = tx.sql(sql + " returning " + COLUMNS)
                .with("title", settings.title())
                .with("maintenance", Json.encode(settings.maintenance().toList()))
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
                Rows.json(row, "alerts").orNull(AlertRules::read),
                Maintenance.stored(Rows.json(row, "maintenance")));
        return new Group(
                row.getInteger("id"),
                row.getString("name"),
                settings,
                row.getInteger("version"),
                Rows.instantOrNull(row, "previous_token_until"),
                Rows.instant(row, "created_at"));
    }

    private static GroupKeys keys(Row row, Keyring keyring) {
        String previous = row.getString("previous_token");
        return new GroupKeys(
                row.getInteger("id"),
                row.getString("name"),
                row.getBoolean("allow_weak_token"),
                keyring.open(row.getString("token")),
                previous == null ? null : keyring.open(previous),
                Rows.instantOrNull(row, "previous_token_until"));
    }
}
