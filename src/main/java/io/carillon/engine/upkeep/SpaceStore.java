package io.carillon.engine.upkeep;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;

/** Keeps the live tables small. No call here may be inside a transaction. */
public final class SpaceStore {
    /** Rewritten at every fire. Left to autovacuum, which looks once a minute, they grow by hundreds of megabytes. */
    private static final List<String> HOT_TABLES =
            List.of("live_run", "job_schedule", "live_fire", "job_change", "uncounted");

    private static final long SLACK_BYTES = 16 << 20;

    /** With its indexes, and some churn, a table in order takes under this many times the size of its rows. */
    private static final int OVERHEAD = 5;

    /** A rewrite stops firing while it copies the rows, so there may be only about a second's worth. */
    private static final long MOST_REWRITTEN_BYTES = 32 << 20;

    private static final int USUAL_ROW_BYTES = 200;

    /** With its index entries. What is wider is stored apart, in pieces that count as rows. */
    private static final int WIDEST_ROW_BYTES = 2500;

    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private SpaceStore() {}

    /** Makes room for new rows. The files keep their size, since cutting them takes a lock that stops firing. */
    static Future<Void> vacuum(Tx tx) {
        return tx.command("vacuum (skip_locked, index_cleanup on) " + String.join(", ", HOT_TABLES));
    }

    /**
     * Gives back what the tables grew by while a long transaction kept their dead rows, once it has ended.
     *
     * @param spareBytes room that each table may keep besides the usual
     * @return the tables that were rewritten
     */
    public static Future<List<String>> shrink(Tx tx, long spareBytes) {
        List<String> shrunk = new ArrayList<>();
        return tx.sql("select name from unnest(#{tables}::text[]) name where pg_total_relation_size(name) > #{least}")
                .with("tables", Columns.texts(HOT_TABLES, name -> name))
                .with("least", SLACK_BYTES + spareBytes)
                .list(row -> row.getString("name"))
                .compose(large -> {
                    Future<?> done = Future.succeededFuture();
                    for (String table : large) {
                        done = done.compose(before -> isWorthRewriting(tx, table, spareBytes))
                                .compose(worth -> worth ? rewrite(tx, table) : Future.succeededFuture(false))
                                .onSuccess(rewritten -> shrunk.addAll(rewritten ? List.of(table) : List.of()));
                    }
                    return done.map(shrunk);
                });
    }

    /**
     * The plain vacuum cuts the empty end off the file, and gives way to any other session as it does. It also counts the
     * dead rows that some transaction can still see, which a rewrite would have to copy.
     */
    private static Future<Boolean> isWorthRewriting(Tx tx, String table, long spareBytes) {
        return tx.command("vacuum (skip_locked, index_cleanup on, truncate on) " + table)
                .compose(vacuumed -> tx.sql("""
                                select coalesce(sum(pg_column_size(t.*)), 0)::bigint as used,
                                    pg_total_relation_size(#{table}::text) as size,
                                    (select pg_stat_get_dead_tuples(oid) + pg_stat_get_dead_tuples(reltoastrelid)
                                     from pg_class where oid = #{table}::text::regclass) as dead
                                from %s t
                                """.formatted(table))
                        .with("table", table)
                        .one(row -> row.getLong("size") > SLACK_BYTES + spareBytes + OVERHEAD * row.getLong("used")
                                && row.getLong("dead") * WIDEST_ROW_BYTES < row.getLong("size")
                                && row.getLong("used") + row.getLong("dead") * USUAL_ROW_BYTES < MOST_REWRITTEN_BYTES));
    }

    /** Firing queues behind the wait for the lock, so a table that a dump or a report holds is left for the next try. */
    private static Future<Boolean> rewrite(Tx tx, String table) {
        return tx.command("set lock_timeout = '200ms'")
                .compose(set -> tx.command("vacuum full " + table))
                .map(true)
                .recover(failure -> Database.sqlState(failure).equals(LOCK_NOT_AVAILABLE)
                        ? Future.succeededFuture(false)
                        : Future.failedFuture(failure))
                .eventually(() -> tx.command("set lock_timeout = 0"));
    }
}
