package io.carillon.engine.preread;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;

/**
 * Whether an owner has anything to read. Finding out takes one statement and no lock, which keeps an idle node cheap.
 *
 * @param forPreRead a schedule is due, or an edit waits to be confirmed
 * @param forIntake {@link IntakeStore#take} would find something
 */
record DueWorkStore(boolean forPreRead, boolean forIntake) {
    static Future<DueWorkStore> find(
            Tx tx, HeldSlices slices, Instant from, Instant schedulesUntil, Instant intakeUntil) {
        return tx.list(
                        "with " + IntakeStore.LINES + """
                select exists (select from job_change where (job_id % 32)::int = any($1))
                       or exists (select from job_schedule where next_at between $3 and $4 and (job_id % 32)::int = any($1)),
                       exists (select from lines)
                """,
                        row -> new DueWorkStore(row.getBoolean(0), row.getBoolean(1)),
                        ClusterStore.slices(slices),
                        intakeUntil,
                        from,
                        schedulesUntil)
                .map(rows -> rows.get(0));
    }
}
