package io.carillon.xxljob.source;

import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.importer.Pages;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.mysqlclient.MySQLConnection;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.SqlResult;
import io.vertx.sqlclient.templates.SqlTemplate;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** XXL-JOB's database, in a session that cannot write. */
public final class OldDatabase {
    /** The definitions at one moment. */
    record Snapshot(
            List<OldRow> groups,
            List<OldRow> jobs,
            List<OldRow> users,
            List<OldRow> days,
            List<OldRow> registry,
            List<OldRow> newestLogs,
            long lastLogId) {}

    private static final int SCRIPTS_PER_PAGE = 100;
    private static final int LOGS_PER_PAGE = 2000;
    private static final int ANSWER_SECONDS = 120;
    private static final int CONNECT_SECONDS = 15;

    private final SqlConnection connection;

    private OldDatabase(SqlConnection connection) {
        this.connection = connection;
    }

    public static Future<OldDatabase> open(Vertx vertx, SourceUrl url) {
        return MySQLConnection.connect(vertx, url.connectOptions())
                .timeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .map(OldDatabase::new)
                .compose(old -> old.command("set session transaction isolation level repeatable read, read only")
                        .map(old));
    }

    public Future<Void> close() {
        return connection.close();
    }

    /** The versions of these GLUE jobs, of which there is at least one, oldest first. */
    public Pages<Imported.Script> scripts(List<Long> jobIds, ZoneId databaseZone) {
        String ids = jobIds.stream().map(String::valueOf).collect(Collectors.joining(", "));
        String sql = "select * from xxl_job_logglue where id > #{after} and job_id in (%s) order by id limit %d";
        return pages(sql.formatted(ids, SCRIPTS_PER_PAGE), row -> OldLogs.script(row, databaseZone), Map.of());
    }

    /** The runs triggered since then, in the order of their ids. */
    public Pages<Imported.Run> runs(Instant since, ZoneId databaseZone) {
        String sql = """
                select id, job_id, executor_address, executor_sharding_param, trigger_time, trigger_code, handle_time,
                       handle_code, left(executor_param, %1$d) as executor_param, left(handle_msg, %1$d) as handle_msg,
                       case when trigger_code not in (0, 200) then right(trigger_msg, 2000) end as trigger_msg
                from xxl_job_log force index (primary) where id > #{after} and trigger_time >= #{since}
                order by id limit %2$d
                """.formatted(JobSpec.MAX_PARAM, LOGS_PER_PAGE);
        return pages(
                sql,
                row -> OldLogs.run(row, databaseZone),
                Map.of("since", LocalDateTime.ofInstant(since, databaseZone)));
    }

    /** The statements queue on the one connection in the order in which they are given. */
    Future<Snapshot> snapshot() {
        return requireTables()
                .compose(found -> command("start transaction with consistent snapshot"))
                .compose(begun -> {
                    var groups = rows("select * from xxl_job_group order by id");
                    var jobs = rows("select * from xxl_job_info order by id");
                    var users = rows("select * from xxl_job_user order by id");
                    var days = rows("select * from xxl_job_log_report order by trigger_day");
                    var registry = rows("select * from xxl_job_registry where registry_group = 'EXECUTOR' order by id");
                    var logs = rows(
                            "select job_id, trigger_time from xxl_job_log order by id desc limit " + LOGS_PER_PAGE);
                    var lastLog = lastLogId();
                    return Future.join(groups, jobs, users, days, registry, logs, lastLog, command("commit"))
                            .map(all -> new Snapshot(
                                    groups.result(),
                                    jobs.result(),
                                    users.result(),
                                    days.result(),
                                    registry.result(),
                                    logs.result(),
                                    lastLog.result()));
                });
    }

    /** The next fire time of each job that an admin would fire. */
    Future<Map<Long, Long>> nextTimes() {
        return rows("select id, trigger_next_time from xxl_job_info where trigger_status = 1")
                .map(rows ->
                        rows.stream().collect(Collectors.toMap(OldRow::id, row -> row.number("trigger_next_time"))));
    }

    /** Other sessions in this database, as far as the user may see them. */
    Future<List<String>> otherSessions() {
        return rows("""
                        select distinct concat(user, '@', substring_index(host, ':', 1)) as who
                        from information_schema.processlist where db = database() and id <> connection_id()
                        """).map(rows -> rows.stream().map(row -> row.text("who")).toList());
    }

    /** The counter is ahead of the rows if the log was cleared, and executors still have files under those ids. */
    private Future<Long> lastLogId() {
        return rows("""
                        select cast(greatest(coalesce((select max(id) from xxl_job_log), 0), coalesce(max(auto_increment), 0))
                                    as signed) as id
                        from information_schema.tables where table_schema = database() and table_name = 'xxl_job_log'
                        """).map(rows -> rows.get(0).id());
    }

    private Future<Void> requireTables() {
        return rows("select lower(table_name) as name from information_schema.tables where table_schema = database()")
                .map(rows -> rows.stream().map(row -> row.text("name")).toList())
                .compose(tables -> {
                    if (tables.contains("xxl_job_info")) {
                        return Future.succeededFuture();
                    }
                    boolean quartz = tables.stream().anyMatch(table -> table.startsWith("xxl_job_qrtz_"));
                    throw new InvalidInput(
                            "--from", quartz ? Phrase.of("xxljob.layoutTooOld") : Phrase.of("xxljob.noTables"));
                });
    }

    /** {@code after} in the statement is the last id that was read. Rows that give null are left out. */
    private <T> Pages<T> pages(String sql, Function<OldRow, @Nullable T> read, Map<String, Object> more) {
        return new Pages<>() {
            private long after;

            @Override
            public Future<List<T>> next() {
                Map<String, Object> arguments = new HashMap<>(more);
                arguments.put("after", after);
                return rows(sql, arguments).compose(rows -> {
                    if (rows.isEmpty()) {
                        return Future.succeededFuture(List.of());
                    }
                    after = rows.get(rows.size() - 1).id();
                    List<T> page =
                            rows.stream().map(read).filter(Objects::nonNull).toList();
                    return page.isEmpty() ? next() : Future.succeededFuture(page);
                });
            }
        };
    }

    private Future<List<OldRow>> rows(String sql) {
        return rows(sql, Map.of());
    }

    private Future<List<OldRow>> rows(String sql, Map<String, Object> arguments) {
        return SqlTemplate.forQuery(connection, sql)
                .collecting(Collectors.mapping(OldRow::new, Collectors.toList()))
                .execute(arguments)
                .timeout(ANSWER_SECONDS, TimeUnit.SECONDS)
                .map(SqlResult::value);
    }

    private Future<Void> command(String sql) {
        return connection.query(sql).execute().mapEmpty();
    }
}
