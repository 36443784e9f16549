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
        return tx.sql(
                        "select job_id from live_run where job_id = any(#{jobs}) and detail -> 'param' is not null limit 1")
                .with("jobs", Columns.longs(jobIds))
                .first(row -> row.getLong("job_id"));
    }

    /** How many fires of each job are due and have not ended. Tasks are not in its queue. */
    public static Future<Map<Long, Long>> dueFires(Tx tx, Collection<Long> jobIds) {
        Map<Long, Long> counts = new HashMap<>();
        if (jobIds.isEmpty()) {
            return Future.succeededFuture(counts);
        }
        return tx.sql("""
                select job_id, count(distinct fire_id) as fires from live_run
                where job_id = any(#{jobs}) and trigger <> 'task' and (due_at <= statement_timestamp() or attempt > 1)
                group by job_id
                """)
                .with("jobs", Columns.longs(jobIds))
                .list(row -> counts.put(row.getLong("job_id"), row.getLong("fires")))
                .map(counts);
    }
}
