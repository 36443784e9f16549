package io.carillon.core.job;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.LeaseStore;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Overloaded;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits on their way to a job's owner. Rows are added and taken under the slice's lock. */
public final class JobChangeStore {
    /** Runs written ahead for instants after {@code retimedAt}, if it is set, are to be withdrawn. */
    public record Change(long jobId, @Nullable Instant retimedAt) {}

    private static final long FIRST_WAIT_MS = 2;
    private static final long LONGEST_WAIT_MS = 50;
    private static final int MOST_WAITS = 600;

    private JobChangeStore() {}

    /**
     * Completes when the owners have acted on these changes. A slice without an owner counts as done, since its next
     * owner takes the changes before it sends anything; but not while it is {@link HeldSlices#stillLeasedAt still leased}.
     */
    public static Future<Void> confirmed(Vertx vertx, Database database, List<Long> changeIds) {
        return changeIds.isEmpty() ? Future.succeededFuture() : poll(vertx, database, changeIds, 0);
    }

    /** One change for each changed job, with the earliest instant of its edits. */
    public static Future<List<Change>> take(Tx tx, HeldSlices slices) {
        return tx.list(
                """
                with taken as (delete from job_change where (job_id % 32)::int = any($1) returning job_id, retimed_at)
                select job_id, min(retimed_at) as retimed_at from taken group by job_id
                """,
                row -> new Change(row.getLong("job_id"), Rows.instantOrNull(row, "retimed_at")),
                ClusterStore.slices(slices));
    }

    /** Those of the slices that have changes to take. */
    public static Future<HeldSlices> changed(Tx tx, HeldSlices slices) {
        return slices.isEmpty()
                ? Future.succeededFuture(slices)
                : tx.list("select distinct (job_id % 32)::int from job_change", row -> row.getInteger(0))
                        .map(found -> HeldSlices.of(
                                slices.grants().values().stream().filter(grant -> found.contains(grant.slice()))));
    }

    static Future<List<Long>> add(Tx tx, List<JobEdit> edits, Instant now) {
        return tx.sql(
                        "insert into job_change (job_id, retimed_at) select * from unnest(#{jobs}::bigint[], #{retimed}::timestamptz[]) returning id")
                .with("jobs", Columns.longs(edits, edit -> edit.before().id()))
                .with("retimed", Columns.instants(edits, edit -> edit.withdrawsRuns() ? now : null))
                .list(row -> row.getLong("id"));
    }

    /** Makes the changes that these jobs' owners have yet to take withdraw only the runs for after {@code until}. */
    static Future<Integer> keepRunsUntil(Tx tx, List<Long> jobIds, Instant until) {
        return tx.sql(
                        "update job_change set retimed_at = #{until} where job_id = any(#{jobs}) and retimed_at < #{until}")
                .with("jobs", Columns.longs(jobIds))
                .with("until", until)
                .execute();
    }

    private static Future<Void> poll(Vertx vertx, Database database, List<Long> changeIds, int waits) {
        if (waits > MOST_WAITS) {
            return Future.failedFuture(new Overloaded(Phrase.of("job.unconfirmed")));
        }
        return vertx.timer(Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * (waits + 1)))
                .compose(waited -> database.session(tx -> tx.sql("""
                        select c.id from job_change c
                        join slice on slice.id = c.job_id % 32
                        where c.id = any(#{ids})
                          and (exists (select from node where id = slice.owner and lease_until > now())
                               or sent_until between now() and now() + #{lease}::bigint * interval '1 ms')
                        """)
                        .with("lease", LeaseStore.LEASE.toMillis())
                        .with("ids", Columns.longs(changeIds))
                        .list(row -> row.getLong("id"))))
                .compose(open -> open.isEmpty() ? Future.succeededFuture() : poll(vertx, database, open, waits + 1));
    }
}
