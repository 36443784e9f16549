package io.carillon.core.group;

import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Labels;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A group's executors as operators see them, and the marks that take them out of service. */
public final class FleetStore {
    private FleetStore() {}

    /** The live executors by group, in order of address. */
    public static Future<Map<Integer, List<GroupView.LiveExecutor>>> executors(Tx tx, Collection<Integer> groupIds) {
        return byGroup(tx, """
                select e.*, e.token <> g.token as previous_token, o.marked_by,
                    case when e.status <> 'up' then e.status
                         when o.address is not null then 'out_of_service'
                         when g.addresses <> '{}' and e.address <> all(g.addresses) then 'unlisted'
                         else 'up' end as standing
                from executor e join job_group g on g.id = e.group_id
                left join out_of_service o on o.group_id = e.group_id and o.address = e.address
                where e.group_id = any(#{groups}) and e.status <> 'left' order by e.address
                """, groupIds, FleetStore::executor);
    }

    public static Future<Map<Integer, List<GroupView.ServiceMark>>> marks(Tx tx, Collection<Integer> groupIds) {
        return byGroup(
                tx,
                "select * from out_of_service where group_id = any(#{groups}) order by address",
                groupIds,
                row -> new GroupView.ServiceMark(
                        row.getString("address"),
                        row.getString("reason"),
                        row.getString("marked_by"),
                        Rows.instant(row, "marked_at")));
    }

    /** False if the address was out of service already, for the same reason. */
    public static Future<Boolean> mark(Tx tx, int groupId, String address, String reason, String by) {
        tx.tellAll(Topic.EXECUTORS);
        return tx.sql("""
                insert into out_of_service as o (group_id, address, reason, marked_by) values (#{group}, #{address}, #{reason}, #{by})
                on conflict (group_id, address) do update set reason = excluded.reason, marked_by = excluded.marked_by
                where o.reason <> excluded.reason
                """)
                .with("group", groupId)
                .with("address", address)
                .with("reason", reason)
                .with("by", by)
                .execute()
                .map(rows -> rows > 0);
    }

    /** False if it was in service. */
    public static Future<Boolean> unmark(Tx tx, int groupId, String address) {
        tx.tellAll(Topic.EXECUTORS);
        return tx.sql("delete from out_of_service where group_id = #{group} and address = #{address}")
                .with("group", groupId)
                .with("address", address)
                .execute()
                .map(rows -> rows > 0);
    }

    /** The addresses of the live executors that last presented this token. */
    public static Future<List<String>> using(Tx tx, int groupId, String token) {
        return tx.sql(
                        "select address from executor where group_id = #{group} and token = #{token} and status <> 'left' order by address")
                .with("group", groupId)
                .with("token", tx.keyring().seal(token))
                .list(row -> row.getString("address"));
    }

    private static <T> Future<Map<Integer, List<T>>> byGroup(
            Tx tx, String sql, Collection<Integer> groupIds, Function<Row, T> read) {
        if (groupIds.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql(sql)
                .with("groups", Columns.ints(groupIds, id -> id))
                .list(row -> Map.entry(row.getInteger("group_id"), read.apply(row)))
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
    }

    private static GroupView.LiveExecutor executor(Row row) {
        GroupView.Standing standing = Rows.word(row, "standing", GroupView.Standing.class);
        Phrase problem = Reasons.read(row, "problem", "problem_code");
        Phrase noRuns = switch (standing) {
            case UP -> problem;
            case DRAINING -> Phrase.of("group.draining");
            case OUT_OF_SERVICE -> Phrase.of("group.outOfService", row.getString("marked_by"));
            case UNLISTED -> Phrase.of("group.unlisted");
        };
        return new GroupView.LiveExecutor(
                row.getString("address"),
                row.getBoolean("stock") ? GroupView.Kind.XXL_JOB : GroupView.Kind.CARILLON,
                standing,
                Rows.texts(row, "handlers"),
                Rows.texts(row, "scripts"),
                Labels.read(Rows.json(row, "labels")),
                row.getString("version"),
                row.getInteger("load"),
                row.getBoolean("previous_token"),
                problem,
                noRuns,
                Rows.instant(row, "joined_at"),
                Rows.instant(row, "beat_at"));
    }
}
