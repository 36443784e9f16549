package io.carillon.server.database;

import io.carillon.core.job.ShownSettings;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/** Takes the HTTP credentials out of the audit lines that release 0.1.0 wrote. It is Java, since the rules for finding them are. */
final class AuditCleanup implements JavaMigration {
    private static final int ROWS_AT_ONCE = 100;
    private static final String LINES = """
            select id, before::text, after::text from audit
            where before ->> 'handler' in ('http', 'httpJobHandler') or after ->> 'handler' in ('http', 'httpJobHandler')
               or jsonb_path_exists(before, '$.steps') or jsonb_path_exists(after, '$.steps')
            """;

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("21.1");
    }

    @Override
    public String getDescription() {
        return "hide credentials in the audit trail";
    }

    @Override
    public Integer getChecksum() {
        return 1;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) throws SQLException {
        try (PreparedStatement read = context.getConnection().prepareStatement(LINES);
                PreparedStatement write = context.getConnection()
                        .prepareStatement("update audit set before = ?::jsonb, after = ?::jsonb where id = ?")) {
            read.setFetchSize(ROWS_AT_ONCE);
            try (ResultSet line = read.executeQuery()) {
                while (line.next()) {
                    write.setString(1, shown(line.getString("before")));
                    write.setString(2, shown(line.getString("after")));
                    write.setLong(3, line.getLong("id"));
                    write.executeUpdate();
                }
            }
        }
    }

    private static @Nullable String shown(@Nullable String settings) {
        return settings == null ? null : Json.encode(ShownSettings.of(new JsonObject(settings).getMap()));
    }
}
