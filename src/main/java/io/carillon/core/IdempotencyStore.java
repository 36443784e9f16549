package io.carillon.core;

import io.carillon.input.Value;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.JsonText;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The first replies to the calls that came with an idempotency key. The caller holds a lock that covers the keys. */
public final class IdempotencyStore {
    /** {@code call} is what was asked for, such as {@code trigger 12}. Each call has keys of its own. */
    public record Key(String call, String key) {}

    private IdempotencyStore() {}

    /**
     * The replies of those keys that were used before. It writes to their rows: a commit whose session was ended while it
     * waited for the standby is visible though not replicated, and only a later commit proves that it has got there.
     */
    public static Future<Map<Key, Value>> repeat(Tx tx, Collection<Key> keys) {
        Map<Key, Value> replies = new HashMap<>();
        if (keys.isEmpty()) {
            return Future.succeededFuture(replies);
        }
        // The lateral limit keeps the planner to one index probe for each key.
        return tx.sql("""
                update idempotency_key set repeats = repeats + 1 where ctid = any(array(
                    select used.ctid from unnest(#{calls}::text[], #{keys}::text[]) wanted(call, key),
                    lateral (select ctid from idempotency_key where call = wanted.call and key = wanted.key limit 1) used))
                returning call, key, reply
                """)
                .with("calls", Columns.texts(keys, Key::call))
                .with("keys", Columns.texts(keys, Key::key))
                .list(row -> replies.put(new Key(row.getString("call"), row.getString("key")), Rows.json(row, "reply")))
                .map(replies);
    }

    /** Each reply is a record or a map. */
    public static Future<Void> remember(Tx tx, Map<Key, ?> replies) {
        if (replies.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("""
                insert into idempotency_key (call, key, reply)
                select call, key, reply::jsonb from unnest(#{calls}::text[], #{keys}::text[], #{replies}::text[]) new(call, key, reply)
                """)
                .with("calls", Columns.texts(replies.keySet(), Key::call))
                .with("keys", Columns.texts(replies.keySet(), Key::key))
                .with(
                        "replies",
                        Columns.texts(
                                replies.values(), reply -> JsonText.write(reply).toString()))
                .execute()
                .mapEmpty();
    }
}
