package io.carillon.server.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** One statement on a connection of its own, for servers that a test stops and starts. */
public final class Sql {
    private Sql() {}

    /** Empty if the statement gives no rows. */
    public static String firstValue(DatabaseUrl url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
                Statement statement = connection.createStatement()) {
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            return result != null && result.next() ? result.getString(1) : "";
        }
    }
}
