package io.carillon.alert.channel;

import io.carillon.alert.AlertDeliveryStore;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Alert channels, and how their sends have gone. */
public final class AlertChannelStore {
    private static final String SELECT = """
            select c.*, (select count(*) from alert_delivery where channel = c.name and state = 'pending') as pending
            from alert_channel c
            """;

    private AlertChannelStore() {}

    /** By name. */
    public static Future<List<AlertChannel.Status>> all(Tx tx) {
        return tx.list(SELECT + "order by name", AlertChannelStore::status);
    }

    public static Future<Optional<AlertChannel.Status>> find(Tx tx, String name) {
        return tx.first(SELECT + "where name = $1", AlertChannelStore::status, name);
    }

    public static Future<Optional<AlertChannel.Status>> lock(Tx tx, String name) {
        return tx.first(SELECT + "where name = $1 for update", AlertChannelStore::status, name);
    }

    /** All channels, none of which can then be deleted before this transaction ends. */
    public static Future<List<AlertChannel.Status>> hold(Tx tx) {
        return tx.list(SELECT + "for key share", AlertChannelStore::status);
    }

    /** False if the name is taken. */
    public static Future<Boolean> create(Tx tx, AlertChannel channel) {
        return write(tx, "insert into alert_channel (name, settings) values ($1, $2) on conflict do nothing", channel);
    }

    public static Future<Boolean> update(Tx tx, AlertChannel channel) {
        return write(tx, "update alert_channel set settings = $2, updated_at = now() where name = $1", channel);
    }

    public static Future<Integer> delete(Tx tx, String name) {
        return tx.execute("delete from alert_channel where name = $1", name)
                .compose(deleted -> AlertDeliveryStore.abandon(tx, name, "The channel was deleted"));
    }

    /** A few of the groups and jobs whose rules name the channel. */
    public static Future<List<String>> users(Tx tx, String name) {
        return tx.list("""
                select 'group ' || name from job_group where alerts -> 'channels' ? $1
                union all
                select job.kind || ' ' || g.name || '/' || job.name from job join job_group g on g.id = job.group_id
                where job.spec -> 'alerts' -> 'channels' ? $1 and job.deleted_at is null
                limit 5
                """, row -> row.getString(0), name);
    }

    /** Notes a send, which failed if there is a {@code failure}. */
    public static Future<Integer> note(Tx tx, String name, @Nullable String failure) {
        return failure == null
                ? tx.execute("update alert_channel set last_sent_at = now() where name = $1", name)
                : tx.execute(
                        "update alert_channel set last_failure_at = now(), last_failure = $2 where name = $1",
                        name,
                        failure);
    }

    private static Future<Boolean> write(Tx tx, String sql, AlertChannel channel) {
        tx.tellAll(Topic.ALERTS);
        return tx.execute(sql, channel.name(), new JsonObject(channel.stored()))
                .compose(rows -> AlertDeliveryStore.hurry(tx, channel.name()).map(rows > 0));
    }

    private static AlertChannel.Status status(Row row) {
        return new AlertChannel.Status(
                AlertChannel.read(Rows.json(row, "settings"), null),
                row.getLong("pending"),
                Rows.instantOrNull(row, "last_sent_at"),
                Rows.instantOrNull(row, "last_failure_at"),
                row.getString("last_failure"));
    }
}
