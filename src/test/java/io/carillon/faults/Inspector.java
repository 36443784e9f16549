package io.carillon.faults;

import io.carillon.server.database.DatabaseUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The harness's own way into a trial's database, past any proxy. */
final class Inspector implements AutoCloseable {
    private volatile DatabaseUrl url;
    private Connection connection;

    Inspector(DatabaseUrl url) {
        this.url = url;
    }

    /** Another session, for a transaction that is to stay open. */
    Inspector another() {
        return new Inspector(url);
    }

    synchronized void moveTo(int port) {
        close();
        url = url.withHosts(List.of(new DatabaseUrl.Host("127.0.0.1", port)));
    }

    boolean answers() {
        try (Connection probe = connect()) {
            return probe.isValid(0);
        } catch (SQLException e) {
            return false;
        }
    }

    /** The first column of the first row, or the count of changed rows. */
    synchronized long number(String sql, Object... args) {
        try {
            if (connection == null || !connection.isValid(0)) {
                connection = connect();
            }
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < args.length; i++) {
                    statement.setObject(i + 1, args[i]);
                }
                if (!statement.execute()) {
                    return statement.getUpdateCount();
                }
                ResultSet rows = statement.getResultSet();
                return rows.next() ? rows.getLong(1) : 0;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + " in: " + sql, e);
        }
    }

    long slicesOf(Member node) {
        return number("select count(*) from slice join node on node.id = owner where name = ?", node.label());
    }

    /** Whether every slice belongs to a node with a valid lease, other than this one. */
    boolean hasTakenOverFrom(String label) {
        return number("""
                select count(*) from slice
                where not exists (select from node where node.id = owner and lease_until > now() and name <> ?)
                """, label) == 0;
    }

    /** Whether the instants up to then are on record and their first attempts have ended, slow handlers aside. */
    boolean hasCaughtUp(long instant) {
        return number("""
                select (exists (select from job_schedule where next_at < to_timestamp(? / 1000.0))
                     or exists (select from live_run join job on job.id = job_id
                                where scheduled_at < to_timestamp(? / 1000.0) and attempt = 1
                                  and job.kind = 'job' and job.name !~ '^(long|triggered)'))::int
                """, instant, instant) == 0;
    }

    boolean isDrained() {
        return number("""
                select (exists (select from live_run) or exists (select from job_schedule where next_at is not null))::int
                """) == 0;
    }

    @Override
    public synchronized void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Connection connect() throws SQLException {
        Connection opened = DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
        if (url.session().schema() != null) {
            opened.setSchema(url.session().schema());
        }
        return opened;
    }
}
