package io.carillon.job;

import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.vertx.core.Future;
import java.time.Instant;

/** Deletes a job's history on request. */
public final class JobHistoryStore {
    public static final int ROWS_PER_CHUNK = 10_000;

    private JobHistoryStore() {}

    /** Deletes one chunk of what was stored before the instant. The records of a live fire stay: its outcome needs them. */
    public static Future<Integer> deleteChunk(Tx tx, long jobId, GroupScope scope, Instant storedBefore) {
        Where where = new Where()
                .and("job_id = ?", jobId)
                .within(scope, "group_id")
                .and("stored_at < ?", storedBefore)
                .and("fire_id not in (select fire_id from live_run where job_id = ?)", jobId);
        return tx.sql("""
                with gone as (
                    delete from run where id = any(array(select id from run where %s order by scheduled_at limit %d)) returning id),
                unlisted as (delete from failed_backfill where job_id = #{job} and run_id in (select id from gone))
                select count(*)::int as deleted from gone
                """.formatted(where, ROWS_PER_CHUNK))
                .with(where)
                .with("job", jobId)
                .one(row -> row.getInteger("deleted"));
    }
}
