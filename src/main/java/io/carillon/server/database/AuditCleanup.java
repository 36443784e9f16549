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

/**
 * Takes the HTTP credentials out of the audit lines that release 0.1.0 wrote. It is Java, since the rules for finding them
 * are. The trail has a line for each trigger, so it can be as long as history, and is read in two passes.
 */
final class AuditCleanup implements JavaMigration {
    /** Before V7 locks the tables, so the old nodes go on firing. */
    static final AuditCleanup WHOLE_TRAIL = new AuditCleanup("6.1", "true");

    /**
     * What those nodes wrote meanwhile. {@code now()} is the migration's start, and the margin is for calls then under way.
     * The upper bound makes the planner expect a narrow range, and so use the index.
     */
    static final AuditCleanup LATEST_LINES = new AuditCleanup(
            "21.1",
            "id > coalesce((select id from audit where at < now() - interval '10 min' order by id desc limit 1), 0)"
                    + " and id <= (select max(id) from audit)");

    private static final int ROWS_AT_ONCE = 100;
    private static final String LINES = """
            select id, before::text, after::text from audit
            where %s
              and (before ->> 'handler' in ('http', 'httpJobHandler') or after ->> 'handler' in ('http', 'httpJobHandler')
                   or jsonb_path_exists(before, '$.steps') or jsonb_path_exists(after, '$.steps'))
            """;

    private final String version;
    private final String lines;

    private AuditCleanup(String version, String condition) {
        this.version = version;
        lines = LINES.formatted(condition);
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion(version);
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
        try (PreparedStatement read = context.getConnection().prepareStatement(lines);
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
