package io.carillon.alert.channel;

import io.carillon.alert.AlertDeliveryStore;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Keyring;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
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
        return tx.sql(SELECT + "order by name").list(row -> status(row, tx.keyring()));
    }

    static Future<Optional<AlertChannel.Status>> find(Tx tx, String name) {
        return tx.sql(SELECT + "where name = #{name}").with("name", name).first(row -> status(row, tx.keyring()));
    }

    static Future<Optional<AlertChannel.Status>> lock(Tx tx, String name) {
        return tx.sql(SELECT + "where name = #{name} for update")
                .with("name", name)
                .first(row -> status(row, tx.keyring()));
    }

    /** All channels, none of which can then be deleted before this transaction ends. */
    public static Future<List<AlertChannel.Status>> hold(Tx tx) {
        return tx.sql(SELECT + "for key share").list(row -> status(row, tx.keyring()));
    }

    /** False if the name is taken. */
    static Future<Boolean> create(Tx tx, AlertChannel channel) {
        return write(
                tx,
                "insert into alert_channel (name, settings) values (#{name}, #{settings}) on conflict do nothing",
                channel);
    }

    static Future<Boolean> update(Tx tx, AlertChannel channel) {
        return write(
                tx,
                "update alert_channel set settings = #{settings}, version = version + 1, updated_at = now()"
                        + " where name = #{name}",
                channel);
    }

    static Future<Integer> delete(Tx tx, String name) {
        return tx.sql("delete from alert_channel where name = #{name}")
                .with("name", name)
                .execute()
                .compose(deleted -> AlertDeliveryStore.abandon(tx, name, Phrase.of("alert.channelDeleted")));
    }

    /** A few of the groups and jobs whose rules name the channel. */
    static Future<List<Phrase>> users(Tx tx, String name) {
        return tx.sql("""
                select 'group' as kind, name from job_group where alerts -> 'channels' ? #{name}
                union all
                select job.kind, g.name || '/' || job.name from job join job_group g on g.id = job.group_id
                where job.spec -> 'alerts' -> 'channels' ? #{name} and job.deleted_at is null
                limit 5
                """).with("name", name).list(AlertChannelStore::user);
    }

    /** Notes a send, which failed if there is a {@code failure}. */
    public static Future<Integer> note(Tx tx, String name, @Nullable Phrase failure) {
        return failure == null
                ? tx.sql("update alert_channel set last_sent_at = now() where name = #{name}")
                        .with("name", name)
                        .execute()
                : tx.sql("update alert_channel set last_failure_at = now(), last_failure = #{failure},"
                                + " last_failure_code = #{failureCode}::jsonb where name = #{name}")
                        .with("name", name)
                        .with("failure", Reasons.text(failure))
                        .with("failureCode", Reasons.stored(failure))
                        .execute();
    }

    private static Future<Boolean> write(Tx tx, String sql, AlertChannel channel) {
        tx.tellAll(Topic.ALERTS);
        return tx.sql(sql)
                .with("name", channel.name())
                .with("settings", withSecrets(channel.stored(), tx.keyring()::seal))
                .execute()
                .compose(rows -> AlertDeliveryStore.hurry(tx, channel.name()).map(rows > 0));
    }

    private static Phrase user(Row row) {
        String name = row.getString("name");
        return switch (row.getString("kind")) {
            case "group" -> Phrase.of("alert.ofGroup", name);
            case "flow" -> Phrase.of("alert.ofFlow", name);
            default -> Phrase.of("alert.ofJob", name);
        };
    }

    private static Map<String, Object> withSecrets(Map<String, Object> settings, UnaryOperator<String> change) {
        AlertChannel.SECRETS.forEach(
                field -> settings.computeIfPresent(field, (same, secret) -> change.apply(secret.toString())));
        return settings;
    }

    private static AlertChannel.Status status(Row row, Keyring keyring) {
        return new AlertChannel.Status(
                AlertChannel.read(
                        Value.of(withSecrets(row.getJsonObject("settings").getMap(), keyring::open)), null),
                row.getInteger("version"),
                row.getLong("pending"),
                Rows.instantOrNull(row, "last_sent_at"),
                Rows.instantOrNull(row, "last_failure_at"),
                Reasons.read(row, "last_failure", "last_failure_code"));
    }
}
