package io.carillon.encryption;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Keyring;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/** Which key is in use, and every place where a secret is stored. */
final class EncryptionStore {
    /** {@code value} reads the secret, and {@code assignment} sets it to {@code sealed}. */
    private record Place(String table, String value, String assignment) {
        static Place column(String table, String column) {
            return new Place(table, column, column + " = sealed");
        }

        static Place ofChannel(String field) {
            return new Place(
                    "alert_channel",
                    "(settings ->> '%s')".formatted(field),
                    "settings = jsonb_set(settings, '{%s}', to_jsonb(sealed))".formatted(field));
        }
    }

    private static final List<Place> PLACES = List.of(
            Place.column("job_group", "token"),
            Place.column("job_group", "previous_token"),
            Place.column("executor", "token"),
            Place.ofChannel("url"),
            Place.ofChannel("secret"),
            Place.ofChannel("password"));

    private EncryptionStore() {}

    static Future<String> keyInUse(Tx tx) {
        return tx.sql("select key_id from encryption").one(row -> row.getString("key_id"));
    }

    /** Notes this node's key, and gives the names of the live nodes that have another. */
    static Future<List<String>> dissenters(Tx tx, String nodeId, String keyId) {
        return tx.sql("""
                with noted as (update node set key_id = #{key} where id = #{id} and key_id <> #{key})
                select name from node where lease_until > now() and id <> #{id} and key_id <> #{key} order by name
                """).with("id", nodeId).with("key", keyId).list(row -> row.getString("name"));
    }

    static Future<Integer> replaceKey(Tx tx, String from, String to) {
        return tx.sql("update encryption set key_id = #{to} where key_id = #{from}")
                .with("from", from)
                .with("to", to)
                .execute();
    }

    /** Seals with the key in use whatever is not, and gives the count. A secret that changes meanwhile is left alone. */
    static Future<Integer> reseal(Tx tx) {
        Future<Integer> count = Future.succeededFuture(0);
        for (Place place : PLACES) {
            count = count.compose(soFar -> reseal(tx, place).map(rows -> soFar + rows));
        }
        return count;
    }

    private static Future<Integer> reseal(Tx tx, Place place) {
        Keyring keys = tx.keyring();
        return tx.sql("select distinct %1$s as stored from %2$s where starts_with(%1$s, #{mark}) <> #{seals}"
                        .formatted(place.value(), place.table()))
                .with("mark", keys.mark())
                .with("seals", keys.seals())
                .list(row -> row.getString("stored"))
                .compose(stale -> stale.isEmpty()
                        ? Future.succeededFuture(0)
                        : tx.mapAll(stale, stored -> keys.seal(keys.open(stored)))
                                .compose(fresh -> replace(tx, place, stale, fresh)));
    }

    private static Future<Integer> replace(Tx tx, Place place, List<String> stale, List<String> sealed) {
        return tx.sql(
                        "update %s set %s from unnest(#{stale}::text[], #{sealed}::text[]) change(stale, sealed) where %s = stale"
                                .formatted(place.table(), place.assignment(), place.value()))
                .with("stale", Columns.texts(stale, text -> text))
                .with("sealed", Columns.texts(sealed, text -> text))
                .execute();
    }
}
