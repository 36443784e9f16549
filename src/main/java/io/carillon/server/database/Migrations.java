package io.carillon.server.database;

import io.carillon.platform.host.CannotStart;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlConnection;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Checks that a database suits this program and brings its schema up to date. The checks use the node's own client, so
 * the usual start, with nothing to migrate, loads neither Flyway nor JDBC.
 */
public final class Migrations {
    static final String HISTORY_TABLE = "schema_history";

    private static final int OLDEST_POSTGRESQL = 14;
    private static final int CONNECT_SECONDS = 15;
    private static final String LOCK = "SELECT pg_advisory_lock(hashtextextended('carillon migrations', 0))";
    private static final String SERVER = """
            SELECT current_setting('server_version_num')::int / 10000 AS major,
                   current_setting('server_encoding') AS encoding,
                   pg_is_in_recovery() AS standby
            """;

    private final DatabaseUrl url;
    private final SqlConnection connection;

    private Migrations(DatabaseUrl url, SqlConnection connection) {
        this.url = url;
        this.connection = connection;
    }

    /** Blocks, so not for a thread of Vert.x. Throws {@link CannotStart} if the database is out of reach or does not suit. */
    public static void apply(Vertx vertx, DatabaseUrl url) {
        SqlConnection connection = connect(vertx, url);
        try {
            new Migrations(url, connection).run();
        } finally {
            connection.close().otherwiseEmpty().await();
        }
    }

    static void requireSuitable(DatabaseUrl url, int major, String encoding, boolean standby) {
        if (major < OLDEST_POSTGRESQL) {
            throw new CannotStart(
                    url + " runs PostgreSQL " + major + "; Carillon needs " + OLDEST_POSTGRESQL + " or newer");
        }
        if (!encoding.equals("UTF8")) {
            throw new CannotStart(
                    url + " has the encoding " + encoding + "; Carillon needs a database made with ENCODING 'UTF8'");
        }
        if (standby) {
            throw new CannotStart(url + " is a read-only standby; Carillon needs the primary");
        }
    }

    private void run() {
        Row server = query(SERVER).iterator().next();
        requireSuitable(url, server.getInteger("major"), server.getString("encoding"), server.getBoolean("standby"));
        Map<String, Integer> carried = MigrationScripts.checksums();
        if (isCurrent(carried)) {
            return;
        }
        // Flyway's own lock does not cover its first look at an empty schema. This one ends with the connection.
        query(LOCK);
        if (!isCurrent(carried)) {
            FlywayRun.migrate(url);
        }
    }

    private boolean isCurrent(Map<String, Integer> carried) {
        Map<String, Integer> applied = applied();
        var unknown = new TreeSet<>(applied.keySet());
        unknown.removeAll(carried.keySet());
        if (!unknown.isEmpty()) {
            throw new CannotStart(
                    "the schema of " + url + " is newer than this program: it has " + String.join(", ", unknown)
                            + "; run the newer Carillon, or restore a backup from before the upgrade");
        }
        return applied.equals(carried);
    }

    private Map<String, Integer> applied() {
        Map<String, Integer> applied = new TreeMap<>();
        Row history = query("SELECT to_regclass('" + HISTORY_TABLE + "') IS NOT NULL")
                .iterator()
                .next();
        if (history.getBoolean(0)) {
            query("SELECT script, checksum FROM " + HISTORY_TABLE + " WHERE success AND type = 'SQL'")
                    .forEach(row -> applied.put(row.getString("script"), row.getInteger("checksum")));
        }
        return applied;
    }

    private Iterable<Row> query(String sql) {
        return CannotStart.await(
                "cannot read the schema of " + url, connection.query(sql).execute());
    }

    private static SqlConnection connect(Vertx vertx, DatabaseUrl url) {
        Future<PgConnection> connecting = PgConnection.connect(vertx, url.connectOptions())
                .timeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .recover(failure -> Future.failedFuture(
                        failure instanceof TimeoutException
                                ? new TimeoutException("no answer in " + CONNECT_SECONDS + " s")
                                : failure));
        return CannotStart.await("cannot connect to the database " + url, connecting);
    }
}
