package io.carillon.server.database;

import io.carillon.platform.host.CannotStart;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.CoreErrorCode;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.output.MigrateResult;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The only user of Flyway and JDBC. */
final class FlywayRun {
    private static final Logger LOG = LoggerFactory.getLogger(Migrations.class);
    private static final String DEADLOCK = "40P01";
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final int PAUSE_SECONDS = 5;

    private final DatabaseUrl url;
    private final Flyway flyway;

    FlywayRun(DatabaseUrl url, String schema) {
        this.url = url;
        flyway = Flyway.configure()
                .dataSource(dataSource(url))
                .defaultSchema(schema)
                .locations("classpath:sql")
                .javaMigrations(AuditCleanup.WHOLE_TRAIL, AuditCleanup.LATEST_LINES)
                .table("schema_history")
                .placeholderReplacement(false)
                .group(true)
                .loggers("slf4j")
                .load();
    }

    /** Refuses a schema that a later release has migrated. */
    boolean isCurrent() {
        List<MigrationInfo> all;
        try {
            all = List.of(flyway.info().all());
        } catch (FlywayException e) {
            throw new CannotStart("cannot read the schema of " + url, e);
        }
        List<String> unknown = all.stream()
                .filter(each -> each.getState() == MigrationState.FUTURE_SUCCESS)
                .map(MigrationInfo::getScript)
                .toList();
        if (!unknown.isEmpty()) {
            throw new CannotStart(
                    "the schema of " + url + " is newer than this program: it has " + String.join(", ", unknown)
                            + "; run the newer Carillon, or restore a backup from before the upgrade");
        }
        return all.stream().allMatch(each -> !each.isVersioned() || isApplied(each));
    }

    /** Waits for as long as other sessions, such as a backup's, keep the tables. Older nodes go on firing meanwhile. */
    void migrate() {
        while (!tryToMigrate()) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(PAUSE_SECONDS));
        }
    }

    private boolean tryToMigrate() {
        try {
            MigrateResult result = flyway.migrate();
            if (result.migrationsExecuted > 0) {
                LOG.info("Migrated the schema to version {}", result.targetSchemaVersion);
            }
            return true;
        } catch (FlywayException e) {
            if (CoreErrorCode.NON_EMPTY_SCHEMA_WITHOUT_SCHEMA_HISTORY_TABLE.equals(e.getErrorCode())) {
                throw new CannotStart(url + " already holds another program's tables;"
                        + " give Carillon a database of its own, or a schema with currentSchema");
            }
            SQLException conflict = lockConflict(e);
            if (conflict == null) {
                throw new CannotStart("cannot migrate the schema of " + url, e);
            }
            LOG.warn(
                    "The migration has to wait, and is tried again in {} s: {}",
                    PAUSE_SECONDS,
                    String.valueOf(conflict.getMessage()).lines().findFirst().orElse(""));
            return false;
        }
    }

    private static boolean isApplied(MigrationInfo migration) {
        return migration.getState() == MigrationState.SUCCESS && migration.isChecksumMatching();
    }

    private static @Nullable SQLException lockConflict(@Nullable Throwable failure) {
        if (failure instanceof SQLException refusal) {
            String state = refusal.getSQLState();
            return DEADLOCK.equals(state) || LOCK_NOT_AVAILABLE.equals(state) ? refusal : null;
        }
        return failure == null ? null : lockConflict(failure.getCause());
    }

    private static PGSimpleDataSource dataSource(DatabaseUrl url) {
        String setUp = url.connector().setUp();
        var source = new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try (Statement statement = connection.createStatement()) {
                    statement.execute(setUp);
                } catch (SQLException e) {
                    connection.close();
                    throw e;
                }
                return connection;
            }
        };
        source.setUrl(url.jdbcUrl());
        Properties properties = url.jdbcProperties();
        try {
            for (String name : properties.stringPropertyNames()) {
                source.setProperty(name, properties.getProperty(name));
            }
        } catch (SQLException e) {
            throw new CannotStart("cannot migrate the schema of " + url, e);
        }
        return source;
    }
}
