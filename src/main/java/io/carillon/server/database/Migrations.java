package io.carillon.server.database;

import io.carillon.platform.db.Login;
import io.carillon.platform.host.CannotStart;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Checks that a database suits this program, and brings its schema up to date. */
public final class Migrations {
    private static final int OLDEST_POSTGRESQL = 14;
    private static final int CONNECT_SECONDS = 15;

    private static final String LOCK =
            "select pg_advisory_lock(hashtextextended('carillon migrations ' || coalesce(current_schema(), ''), 0))";
    private static final String SERVER = """
            select current_setting('server_version_num')::int / 10000 as major, pg_backend_pid() as pid,
                   current_setting('server_encoding') as encoding, pg_is_in_recovery() as standby
            """;

    private final Vertx vertx;
    private final DatabaseUrl url;

    private Migrations(Vertx vertx, DatabaseUrl url) {
        this.vertx = vertx;
        this.url = url;
    }

    /** Blocks, so not for a thread of Vert.x. Throws {@link CannotStart} if the database is out of reach or does not suit. */
    public static void apply(Vertx vertx, DatabaseUrl url) {
        // The two clients would each choose among several hosts, and by different rules.
        PgConnectOptions primary = reach(url, url.connector().primary(vertx, Duration.ofSeconds(CONNECT_SECONDS - 1)));
        Migrations migrations = new Migrations(
                vertx, url.withHosts(List.of(new DatabaseUrl.Host(primary.getHost(), primary.getPort()))));
        PgConnection connection = migrations.connect();
        try {
            migrations.run(connection);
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

    private void run(PgConnection connection) {
        Row server = first(connection, SERVER);
        requireSuitable(url, server.getInteger("major"), server.getString("encoding"), server.getBoolean("standby"));
        // A pooler makes up the process id that it tells its client.
        if (server.getInteger("pid") != connection.processId()) {
            requireSessionPooling(connection, server.getInteger("pid"));
        }
        execute(connection, url.connector().setUp());
        FlywayRun flyway = new FlywayRun(url, schema(connection));
        if (!flyway.isCurrent()) {
            // Flyway's own lock does not cover its first look at an empty schema. This one ends with the connection.
            first(connection, LOCK);
            flyway.migrate();
        }
    }

    /** Pooled by transaction, a second client is given the first one's idle session, or the first is later given another. */
    private void requireSessionPooling(PgConnection connection, int pid) {
        PgConnection second = connect();
        try {
            if (pid(second) == pid || pid(connection) != pid) {
                throw new CannotStart(
                        url + " is a connection pooler in transaction or statement mode, such as PgBouncer"
                                + " with pool_mode = transaction; Carillon needs pool_mode = session, or PostgreSQL's own port");
            }
        } finally {
            second.close().otherwiseEmpty().await();
        }
    }

    private int pid(PgConnection connection) {
        return first(connection, SERVER).getInteger("pid");
    }

    /** The schema that the URL names is made if need be. */
    private String schema(PgConnection connection) {
        String found =
                first(connection, "select current_schema()::text as name").getString("name");
        if (found != null) {
            return found;
        }
        String named = url.session().schema();
        if (named == null) {
            throw new CannotStart(
                    "no schema of the search_path exists in " + url + "; make one, or give currentSchema");
        }
        // The statements are one transaction, whose lock keeps two first nodes from both making the schema.
        return first(
                        connection,
                        LOCK.replace("advisory", "advisory_xact") + "; create schema if not exists " + named + "; "
                                + url.connector().setUp() + "; select current_schema()::text as name")
                .getString("name");
    }

    /** The first row of the last statement that gives any. */
    private Row first(PgConnection connection, String sql) {
        Row row = null;
        for (RowSet<Row> rows = execute(connection, sql); rows != null; rows = rows.next()) {
            row = rows.size() > 0 ? rows.iterator().next() : row;
        }
        return Objects.requireNonNull(row);
    }

    private RowSet<Row> execute(PgConnection connection, String sql) {
        return CannotStart.await(
                "cannot use the database " + url, connection.query(sql).execute());
    }

    private PgConnection connect() {
        return reach(
                        url,
                        url.connector()
                                .primary(vertx, Duration.ofSeconds(CONNECT_SECONDS))
                                .compose(server -> Login.to(vertx, server)))
                .noticeHandler(notice -> {});
    }

    private static <T> T reach(DatabaseUrl url, Future<T> step) {
        return CannotStart.await(
                "cannot connect to the database " + url,
                step.timeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                        .recover(failure -> Future.failedFuture(
                                failure instanceof TimeoutException
                                        ? new TimeoutException("no answer in " + CONNECT_SECONDS + " s")
                                        : failure)));
    }
}
