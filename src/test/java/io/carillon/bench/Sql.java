package io.carillon.bench;

import io.carillon.server.database.DatabaseUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One blocking connection. Several statements in one call are one transaction. */
final class Sql implements AutoCloseable {
    private final Connection connection;

    Sql(DatabaseUrl url) {
        try {
            connection = DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot connect to " + url + ": " + e.getMessage(), e);
        }
    }

    void execute(String format, Object... arguments) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(Text.of(format, arguments));
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** The first column of every row. */
    List<String> column(String format, Object... arguments) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(Text.of(format, arguments))) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    long number(String format, Object... arguments) {
        return Long.parseLong(column(format, arguments).get(0));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
