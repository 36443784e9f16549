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

    private TriggerStore() {}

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
