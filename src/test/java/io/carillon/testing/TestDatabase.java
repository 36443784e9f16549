package io.carillon.testing;

import io.carillon.platform.db.Connector;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.Migrations;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.postgresql.util.PGobject;

/**
 * A database of one test's own, dropped on close. Statements block and take {@code ?} parameters. Results hold
 * timestamps as {@link Instant}, dates as {@code LocalDate}, arrays as lists and JSON as text.
 */
public final class TestDatabase implements AutoCloseable {
    private static final TestDatabase SERVER = new TestDatabase(TestServer.URL);
    private static String template;

    private final DatabaseUrl url;
    private Connection connection;

    private TestDatabase(DatabaseUrl url) {
        this.url = url;
    }

    /** With the current schema. */
    public static TestDatabase create() {
        return createWith("TEMPLATE " + template());
    }

    public static TestDatabase createEmpty() {
        return createWith("TEMPLATE template0 ENCODING 'UTF8'");
    }

    /** With the given options of {@code CREATE DATABASE}. */
    public static TestDatabase createWith(String options) {
        String name = "carillon_test_" + UUID.randomUUID().toString().replace("-", "");
        SERVER.execute("CREATE DATABASE " + name + " " + options);
        return new TestDatabase(TestServer.URL.withDatabase(name));
    }

    /** As {@code --database} takes it, password included. */
    public String url() {
        return url.withPassword();
    }

    public static void migrate(DatabaseUrl url) {
        Vertx vertx = Vertx.vertx();
        try {
            Migrations.apply(vertx, url);
        } finally {
            vertx.close().await();
        }
    }

    public DatabaseUrl databaseUrl() {
        return url;
    }

    public Connector connector() {
        return url.connector();
    }

    /** A further connection, for a test that holds a transaction or a lock open. The caller closes it. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
    }

    public synchronized List<Map<String, Object>> query(String sql, Object... args) {
        try (PreparedStatement statement = prepare(sql, args);
                ResultSet result = statement.executeQuery()) {
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.put(result.getMetaData().getColumnLabel(i), plain(result.getObject(i)));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + " in: " + sql, e);
        }
    }

    /** The first column of the first row, such as a count. */
    public long number(String sql, Object... args) {
        return ((Number) query(sql, args).get(0).values().iterator().next()).longValue();
    }

    /** Returns the number of rows changed. */
    public synchronized int execute(String sql, Object... args) {
        try (PreparedStatement statement = prepare(sql, args)) {
            statement.execute();
            return statement.getUpdateCount();
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + " in: " + sql, e);
        }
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
        SERVER.execute("DROP DATABASE IF EXISTS " + url.database() + " WITH (FORCE)");
    }

    /** Named after the migrations' content, and renamed only when complete: other checkouts may share the server. */
    private static synchronized String template() {
        if (template == null) {
            String name = "carillon_template_" + Integer.toHexString(scripts().hashCode());
            SERVER.execute("SELECT pg_advisory_lock(hashtext(?))", name);
            try {
                if (SERVER.query("SELECT FROM pg_database WHERE datname = ?", name)
                        .isEmpty()) {
                    try (TestDatabase draft = createEmpty()) {
                        migrate(draft.url);
                        SERVER.execute("ALTER DATABASE " + draft.url.database() + " RENAME TO " + name);
                    }
                }
            } finally {
                SERVER.execute("SELECT pg_advisory_unlock(hashtext(?))", name);
            }
            template = name;
        }
        return template;
    }

    /** The text of each migration, by its file's name. */
    public static Map<String, String> scripts() {
        Map<String, String> scripts = new TreeMap<>();
        try (Stream<Path> files = Files.list(Path.of("sql"))) {
            for (Path file : files.toList()) {
                scripts.put(file.getFileName().toString(), Files.readString(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return scripts;
    }

    private PreparedStatement prepare(String sql, Object... args) throws SQLException {
        // Fault tests end sessions, this one among them.
        if (connection == null || !connection.isValid(0)) {
            connection = connect();
        }
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < args.length; i++) {
            statement.setObject(i + 1, args[i] instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : args[i]);
        }
        return statement;
    }

    private static Object plain(Object value) throws SQLException {
        if (value instanceof Timestamp timestamp) {
            return timestamp.toInstant();
        }
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        }
        if (value instanceof Array array) {
            return Arrays.asList((Object[]) array.getArray());
        }
        return value instanceof PGobject object ? object.getValue() : value;
    }
}
