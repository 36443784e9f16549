package io.carillon.run.trigger;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What decides whether a trigger makes a fire. Call under {@link Locks#triggers}. */
public final class TriggerStore {
    /** An idempotency key. Each job has its own. */
    public record Key(long jobId, String key) {}

    private TriggerStore() {}

    /** The fires that these keys have made. */
    public static Future<Map<Key, Long>> firesOf(Tx tx, Collection<Key> keys) {
        Map<Key, Long> fires = new HashMap<>();
        if (keys.isEmpty()) {
            return Future.succeededFuture(fires);
        }
        return tx.list(
                        """
                select wanted.job_id, wanted.key, fire_id from unnest($1::bigint[], $2::text[]) wanted(job_id, key),
                lateral (select fire_id from trigger_key where job_id = wanted.job_id and key = wanted.key limit 1) used
                """,
                        row -> fires.put(new Key(row.getLong(0), row.getString(1)), row.getLong(2)),
                        Columns.longs(keys, Key::jobId),
                        Columns.texts(keys, Key::key))
                .map(fires);
    }

    public static Future<Void> remember(Tx tx, Map<Key, Long> fires) {
        if (fires.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        "insert into trigger_key (job_id, key, fire_id) select * from unnest($1::bigint[], $2::text[], $3::bigint[])",
                        Columns.longs(fires.keySet(), Key::jobId),
                        Columns.texts(fires.keySet(), Key::key),
                        Columns.longs(fires.values()))
                .mapEmpty();
    }

    /** One of these jobs that has a live fire with a parameter of its own. */
    public static Future<Optional<Long>> anyWithOwnParam(Tx tx, Collection<Long> jobIds) {
        return tx.first(
                "select job_id from live_run where job_id = any($1) and detail -> 'param' is not null limit 1",
                row -> row.getLong(0),
                Columns.longs(jobIds));
    }

    /** How many fires of each job are due and have not ended. */
    public static Future<Map<Long, Long>> dueFires(Tx tx, Collection<Long> jobIds) {
        Map<Long, Long> counts = new HashMap<>();
        if (jobIds.isEmpty()) {
            return Future.succeededFuture(counts);
        }
        return tx.list("""
                select job_id, count(distinct fire_id) from live_run
                where job_id = any($1) and (due_at <= statement_timestamp() or attempt > 1) group by job_id
                """, row -> counts.put(row.getLong(0), row.getLong(1)), Columns.longs(jobIds))
                .map(counts);
    }
}
