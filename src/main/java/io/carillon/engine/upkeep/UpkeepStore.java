package io.carillon.engine.upkeep;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Optional;

/** Keeps tables from growing: partitions and retention. Each call is safe on several nodes at once. */
public final class UpkeepStore {

    private static final int ROWS_PER_PURGE = 20_000;

    private UpkeepStore() {}

    public static Future<Void> makePartitions(Tx tx) {
        return tx.sql("select make_run_partitions(now() - interval '1 hour', now() + interval '3 days')")
                .execute()
                .mapEmpty();
    }

    /** Drops the oldest day of history if all of it is past retention. Not inside a transaction. Gives its name. */
    public static Future<Optional<String>> dropOldestDay(Tx tx, Duration retention) {
        return tx.sql("""
                        select relname::text, inhrelid is not null as attached, inhdetachpending
                        from pg_class left join pg_inherits on inhrelid = pg_class.oid
                        where relkind = 'r' and relname ~ '^run_[0-9]{8}$' and pg_table_is_visible(pg_class.oid)
                          and relname::text < 'run_' || to_char((now() - #{retention}::bigint * interval '1 ms') at time zone 'UTC', 'YYYYMMDD')
                        order by inhdetachpending desc nulls last, relname limit 1
                        """)
                .with("retention", retention.toMillis())
                .first(row -> row)
                .compose(oldest -> oldest.map(row -> drop(tx, row).map(Optional.of(row.getString("relname"))))
                        .orElse(Future.succeededFuture(Optional.empty())));
    }

    /**
     * Deletes a bounded number of rows that are past retention, and gives how many. A job keeps its newest hourly row, which
     * holds its last result; a deleted job goes a day after the last of its history. The totals of groups are kept.
     */
    public static Future<Long> purge(Tx tx, Duration retention) {
        return tx.sql("""
                        with horizon as (select now() - #{retention}::bigint * interval '1 ms' as at),
                        jobs as (
                            delete from job where id in (
                                select id from job where deleted_at < (select at from horizon) - interval '1 day'
                                  and not exists (select from live_run where job_id = job.id)
                                  and not exists (select from run where job_id = job.id)
                                limit #{limit}::int)
                            returning id),
                        schedules as (delete from job_schedule where job_id in (select id from jobs)),
                        hours_of_jobs as (delete from job_hour where job_id in (select id from jobs)),
                        hours as (
                            delete from job_hour where ctid = any(array(
                                select ctid from job_hour old where hour < (select at from horizon)
                                  and exists (select from job_hour where job_id = old.job_id and hour > old.hour)
                                limit #{limit}::int))
                            returning 1),
                        backfills as (delete from failed_backfill where ended_at < (select at from horizon)),
                        keys as (
                            delete from idempotency_key where ctid = any(array(
                                select ctid from idempotency_key where created_at < (select at from horizon) limit #{limit}::int))
                            returning 1)
                        select (select count(*) from jobs) + (select count(*) from hours) + (select count(*) from keys) as removed
                        """)
                .with("retention", retention.toMillis())
                .with("limit", ROWS_PER_PURGE)
                .one(row -> row.getLong("removed"));
    }

    /** A plain DROP would block every insert behind one open reader. An interrupted detach has to be finalized. */
    private static Future<Void> drop(Tx tx, Row partition) {
        String name = partition.getString("relname");
        Future<Void> detached = partition.getBoolean("attached")
                ? tx.command("alter table run detach partition " + name
                        + (partition.getBoolean("inhdetachpending") ? " finalize" : " concurrently"))
                : Future.succeededFuture();
        return detached.compose(done -> tx.command("drop table if exists " + name));
    }
}
