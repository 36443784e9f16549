package io.carillon.server.database;

import io.carillon.platform.host.CannotStart;
import java.sql.SQLException;
import java.util.Properties;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.CoreErrorCode;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.output.MigrateResult;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.LoggerFactory;

/** The only user of Flyway and JDBC, so that neither is loaded unless there is something to migrate. */
final class FlywayRun {
    private FlywayRun() {}

    static void migrate(DatabaseUrl url) {
        try {
            MigrateResult result = Flyway.configure()
                    .dataSource(dataSource(url))
                    .locations("classpath:" + MigrationScripts.FOLDER)
                    .table(Migrations.HISTORY_TABLE)
                    .placeholderReplacement(false)
                    .group(true)
                    .loggers("slf4j")
                    .load()
                    .migrate();
            LoggerFactory.getLogger(Migrations.class)
                    .info("Migrated the schema to version {}", result.targetSchemaVersion);
        } catch (FlywayException e) {
            if (CoreErrorCode.NON_EMPTY_SCHEMA_WITHOUT_SCHEMA_HISTORY_TABLE.equals(e.getErrorCode())) {
                throw new CannotStart(
                        url + " already holds another program's tables; give Carillon a database of its own");
            }
            throw new CannotStart("cannot migrate the schema of " + url, e);
        } catch (SQLException e) {
            throw new CannotStart("cannot migrate the schema of " + url, e);
        }
    }

    private static PGSimpleDataSource dataSource(DatabaseUrl url) throws SQLException {
        var source = new PGSimpleDataSource();
        source.setUrl(url.jdbcUrl());
        Properties properties = url.jdbcProperties();
        for (String name : properties.stringPropertyNames()) {
            source.setProperty(name, properties.getProperty(name));
        }
        return source;
    }
}
