package io.carillon.xxljob;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.vertx.core.Vertx;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.MySQLConnection;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A database in one of XXL-JOB's layouts, on the server that CARILLON_TEST_MYSQL names. Dropped on close. */
final class OldInstallation implements AutoCloseable {
    enum Layout {
        V2_1_2,
        V2_2_0,
        V2_3_0,
        V3_2_0,
        V3_4_0,
        MASTER;

        boolean atLeast(Layout other) {
            return compareTo(other) >= 0;
        }
    }

    private static final String SERVER = System.getenv("CARILLON_TEST_MYSQL");

    private final String name = "carillon_test_" + UUID.randomUUID().toString().replace("-", "");
    private final Vertx vertx;
    private final Layout layout;
    private final SqlConnection connection;

    OldInstallation(Vertx vertx, Layout layout) {
        this.vertx = vertx;
        this.layout = layout;
        // In no database, so that the cut-over does not take this session for an admin's.
        connection = MySQLConnection.connect(vertx, MySQLConnectOptions.fromUri(SERVER))
                .await();
        execute("create database @ character set utf8mb4");
        tables().forEach(table -> execute("create table @." + table));
    }

    /** Skips the calling tests without a server, unless the build requires all. */
    static void requireServer() {
        boolean present = SERVER != null && !SERVER.isBlank();
        String line =
                "The importer's tests need MariaDB or MySQL: set CARILLON_TEST_MYSQL=mysql://user:password@host:port";
        if (!present && System.getenv("CARILLON_TEST_REQUIRE_ALL") != null) {
            throw new AssertionError(line);
        }
        if (!present) {
            System.out.println("SKIPPED. " + line);
        }
        assumeTrue(present, line);
    }

    String url() {
        return SERVER + "/" + name;
    }

    /** A session such as an admin keeps. */
    SqlConnection connect() {
        return MySQLConnection.connect(vertx, MySQLConnectOptions.fromUri(url()))
                .await();
    }

    /** {@code @} stands for the database. */
    void execute(String sql) {
        texts(sql);
    }

    /** The first column of each row. */
    List<String> texts(String sql) {
        return connection.query(sql.replaceAll("@(?=[. ]|$)", name)).execute().await().stream()
                .map(row -> row.getString(0))
                .toList();
    }

    /** Further columns are pairs of a name and a value. */
    void group(int id, String appName, Object... more) {
        insert("group", List.of("id", id, "app_name", appName, title(), "组" + id), more);
    }

    /** A stopped BEAN job. In layouts that have no schedule type, the configuration is the cron. */
    void job(int id, int group, String description, String conf, Object... more) {
        List<Object> columns = new ArrayList<>(List.of("id", id, "job_group", group, description(), description));
        columns.addAll(List.of("add_time", "2024-05-06 07:08:09", "glue_type", "BEAN", "executor_handler", "echo"));
        columns.addAll(List.of("executor_route_strategy", "FIRST", "executor_block_strategy", "SERIAL_EXECUTION"));
        String type = conf.isEmpty() ? "NONE" : conf.contains(" ") ? "CRON" : "FIX_RATE";
        columns.addAll(
                layout.atLeast(Layout.V2_3_0)
                        ? List.of("schedule_type", type, "schedule_conf", conf)
                        : List.of("job_cron", conf));
        insert("info", columns, more);
    }

    void insert(String table, List<Object> columns, Object... more) {
        List<Object> pairs = new ArrayList<>(columns);
        pairs.addAll(List.of(more));
        Map<Object, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            row.put(pairs.get(i), pairs.get(i + 1));
        }
        String assignments =
                row.keySet().stream().map(column -> column + " = ?").collect(Collectors.joining(", "));
        connection
                .preparedQuery("insert into " + name + ".xxl_job_" + table + " set " + assignments)
                .execute(Tuple.from(row.values().toArray()))
                .await();
    }

    @Override
    public void close() {
        execute("drop database @");
        connection.close().await();
    }

    private String title() {
        return layout == Layout.MASTER ? "name" : "title";
    }

    private String description() {
        return layout == Layout.MASTER ? "name" : "job_desc";
    }

    private List<String> tables() {
        String param = layout.atLeast(Layout.V3_4_0) ? "text" : "varchar(512)";
        String schedule = layout.atLeast(Layout.V2_3_0)
                ? "schedule_type varchar(50), schedule_conf varchar(128), misfire_strategy varchar(50) default 'DO_NOTHING'"
                : "job_cron varchar(128)";
        String groupExtras = (layout == Layout.V2_1_2 ? ", `order` int default 0" : "")
                + (layout.atLeast(Layout.V2_3_0) ? ", update_time datetime" : "")
                + (layout == Layout.MASTER ? ", access_token varchar(255)" : "");
        return List.of(
                """
                xxl_job_group (id int primary key auto_increment, app_name varchar(64), %s varchar(64),
                    address_type tinyint default 0, address_list text %s)
                """.formatted(title(), groupExtras),
                """
                xxl_job_info (id int primary key auto_increment, job_group int, %s varchar(255), author varchar(64),
                    alarm_email varchar(255), add_time datetime, update_time datetime, %s, trigger_status tinyint default 0,
                    trigger_last_time bigint default 0, trigger_next_time bigint default 0, executor_route_strategy varchar(50),
                    executor_handler varchar(255), executor_param %s, executor_block_strategy varchar(50),
                    executor_timeout int default 0, executor_fail_retry_count int default 0, child_jobid varchar(255),
                    glue_type varchar(50), glue_source mediumtext, glue_remark varchar(128), glue_updatetime datetime)
                """.formatted(description(), schedule, param),
                """
                xxl_job_log (id bigint primary key auto_increment, job_group int, job_id int, executor_address varchar(255),
                    executor_handler varchar(255), executor_param %s, executor_sharding_param varchar(20),
                    executor_fail_retry_count int default 0, trigger_time datetime, trigger_code int default 0, trigger_msg text,
                    handle_time datetime, handle_code int default 0, handle_msg text, alarm_status tinyint default 0)
                """.formatted(param),
                """
                xxl_job_logglue (id int primary key auto_increment, job_id int, glue_type varchar(50), glue_source mediumtext,
                    glue_remark varchar(128), add_time datetime, update_time datetime)
                """,
                """
                xxl_job_log_report (id int primary key auto_increment, trigger_day datetime unique, running_count int default 0,
                    suc_count int, fail_count int)
                """,
                """
                xxl_job_registry (id int primary key auto_increment, registry_group varchar(50) default 'EXECUTOR',
                    registry_key varchar(255), registry_value varchar(255), update_time datetime)
                """,
                """
                xxl_job_user (id int primary key auto_increment, username varchar(50) unique, password varchar(100),
                    role tinyint, permission varchar(255) %s)
                """.formatted(layout.atLeast(Layout.V3_2_0) ? ", token varchar(100)" : ""));
    }
}
