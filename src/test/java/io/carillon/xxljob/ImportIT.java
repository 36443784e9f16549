package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.carillon.xxljob.OldInstallation.Layout;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.SqlConnection;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The import command, from MariaDB into PostgreSQL. */
class ImportIT {
    private static final String YEARLY = "0 0 0 1 1 ?";
    private static final String MD5_OF_SECRET = "5ebe2294ecd0e0f08eab7690d2a6ee69";

    private static Vertx vertx;
    private OldInstallation old;
    private TestDatabase database;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        OldInstallation.requireServer();
    }

    @AfterAll
    static void stop() {
        vertx.close().await();
    }

    @BeforeEach
    void createDatabases() {
        old = new OldInstallation(vertx, Layout.V2_3_0);
        database = TestDatabase.create();
        old.group(5, "billing");
        old.group(6, "reports");
    }

    @AfterEach
    void dropDatabases() {
        old.close();
        database.close();
    }

    @Test
    void definitionsAndHistoryArrivePausedAndARepeatTakesOnlyWhatChanged() {
        old.job(11, 5, "settle", YEARLY, "trigger_status", 1, "child_jobid", "12");
        old.job(12, 5, "settle", "", "child_jobid", "13");
        old.job(13, 6, "a/b", "", "child_jobid", "11,13", "glue_type", "GLUE_SHELL", "glue_source", "echo 2");
        old.insert(
                "logglue",
                List.of("job_id", 13, "glue_type", "GLUE_SHELL", "glue_source", "echo 1"),
                "glue_remark",
                "first");
        old.insert("user", List.of("username", "admin", "password", "e10adc3949ba59abbe56e057f20f883e", "role", 1));
        old.insert("user", List.of("username", "ops", "password", MD5_OF_SECRET, "role", 1));
        old.insert("user", List.of("username", "Wang", "password", MD5_OF_SECRET, "role", 0, "permission", "6"));
        LocalDateTime yesterday =
                LocalDateTime.now(ZoneId.of("Asia/Shanghai")).minusDays(1).withNano(0);
        List<Object> log = List.of("job_id", 11, "trigger_time", yesterday, "trigger_code", 200);
        old.insert("log", log, "id", 900, "handle_code", 500, "handle_msg", "no ledger", "executor_param", "p");
        old.insert("log", log, "id", 901);
        old.insert("log", log, "id", 902, "handle_code", 200, "job_id", 404);
        old.insert("log_report", List.of("trigger_day", yesterday.toLocalDate(), "suc_count", 7, "fail_count", 1));

        assertThat(Import.succeeds(old, database, "--dry-run", "--history")).contains("Jobs: 3 new", "dry run");
        assertThat(database.number("select (select count(*) from job_group) + (select count(*) from group_hour)"))
                .isZero();
        assertThat(Import.succeeds(old, database, "--history"))
                .contains("named \"settle #12\"", "its child 11 closes a cycle", "its child 13 closes a cycle")
                .contains("History: 3 runs read, 1 of them new")
                .doesNotContain(Import.TOKEN);

        try (TestNode node = TestNode.on(database, Map.of(Setting.ADMIN_PASSWORD, "correct horse"))) {
            ApiClient api = node.api();
            assertThat(api.get("jobs").items()).hasSize(3).noneMatch(job -> job.getBoolean("enabled"));
            assertThat(api.get("jobs/12").json().getJsonArray("children")).containsExactly("reports/a/b");
            assertThat(api.get("jobs/13/scripts").text()).contains("first");
            assertThat(api.get("runs/900").json().getMap())
                    .containsEntry("state", "failed")
                    .containsEntry("message", "no ledger");
            assertThat(database.number("select id from job_group where name = 'reports' and token = ?", Import.TOKEN))
                    .isEqualTo(6);
            assertThat(api.createJob("billing", "native", "handler: echo")).isGreaterThan(1_000_000);
            assertThat(api.trigger(12, "at: '2999-01-01T00:00:00Z'")).isBetween(100_000_000L, 1_000_000_000L);

            assertThat(new OldClient(node.url())
                            .logIn("/login", "admin", "123456")
                            .getInteger("code"))
                    .isEqualTo(500);
            assertThat(database.query(
                            "select name from account where password is not null and password not like ?",
                            "%" + MD5_OF_SECRET + "%"))
                    .hasSize(3);
            assertThat(OldClient.older(node.url(), "wang", "secret").page("/jobinfo/pageList"))
                    .singleElement()
                    .matches(job -> job.getInteger("id") == 13 && job.getInteger("jobGroup") == 6);

            OldClient.newer(node.url(), "admin", "correct horse").ok("/jobgroup/insert", "appname: later");
            assertThat(database.number("select count(*) from job_group where token = ?", Import.TOKEN))
                    .isEqualTo(3);

            api.delete("jobs/13").expect(204);
            old.execute("update @.xxl_job_info set executor_param = 'new' where id = 11");
            old.execute("update @.xxl_job_log set handle_code = 200 where id = 901");
            assertThat(Import.succeeds(old, database, "--history"))
                    .contains("Jobs: 0 new, 1 changed", "Groups: 0 new, 0 changed", "Users: 0 new", "1 of them new");

            assertThat(api.get("jobs/11").json().getString("param")).isEqualTo("new");
            api.get("jobs/13").expect(404);
            assertThat(api.runs("job=11")).hasSize(2);
            assertThat(database.number("select sum(succeeded) from group_hour")).isEqualTo(7);
        }
    }

    @Test
    void theCutOverResumesWhatWasRunningOnceAndLosesNoFireOfTheSwitch() {
        old.job(1, 5, "rate", "600", "trigger_status", 1);
        old.job(2, 5, "stopped since", YEARLY, "trigger_status", 1);
        old.job(3, 6, "other group", "1", "trigger_status", 1);
        old.job(4, 5, "stale", "86400", "trigger_status", 1);
        Import.succeeds(old, database);
        // Before the node's start, where a job that skips misfires would lose them.
        Instant next = Instant.now().minusSeconds(700).truncatedTo(ChronoUnit.MILLIS);
        setNextTime(1, next);
        setNextTime(4, next.minus(30, ChronoUnit.DAYS).minus(2, ChronoUnit.HOURS));
        old.execute("update @.xxl_job_info set trigger_status = 0 where id = 2");

        try (TestNode node = TestNode.on(database, Map.of())) {
            ApiClient api = node.api();
            node.executor("billing");
            node.executor("reports");
            SqlConnection admin = old.connect();
            assertThat(Import.run(Import.command(old, "--cut-over", "--database", database.url()), 1))
                    .contains("XXL-JOB seems to be up", "nothing was changed");
            old.execute("update @.xxl_job_info set trigger_status = 2 where job_group = 5 and trigger_status = 1");

            assertThat(Import.succeeds(old, database, "--cut-over", "--group", "billing"))
                    .contains("Cut over: 3 jobs, 2 of them resumed, with 2 fires", "31 instants");

            assertThat(api.get("jobs").items().stream().map(job -> job.getBoolean("enabled")))
                    .containsExactly(true, false, false, true);
            assertThat(instants(api.awaitRuns("job=1&state=succeeded", 2)))
                    .containsExactly(next, next.plusSeconds(600));
            assertThat(Instant.parse(api.get("jobs/1").json().getString("nextFireAt")))
                    .isEqualTo(next.plusSeconds(1200));
            assertThat(api.runs("job=4"))
                    .singleElement()
                    .matches(run -> run.getString("state").equals("skipped"));

            admin.close().await();
            api.post("jobs/4/pause").expect(200);
            old.execute("update @.xxl_job_info set executor_param = 'late' where id = 1");
            Instant second = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusMillis(250);
            setNextTime(3, second);
            assertThat(Import.succeeds(old, database, "--cut-over"))
                    .contains("Cut over: 1 jobs, 1 of them resumed", "left as it is here");
            assertThat(Import.succeeds(old, database)).contains("Jobs: 0 new, 0 changed");

            assertThat(api.get("jobs").items().stream().map(job -> job.getBoolean("enabled")))
                    .containsExactly(true, false, true, false);
            assertThat(api.runs("job=1")).hasSize(2);
            assertEverySecond(api, 3, second);

            assertThat(Import.succeeds(old, database, "--way-back", "--group", "billing")
                            .lines()
                            .filter(line -> line.startsWith("UPDATE")))
                    .containsExactly(goesOnAt(1, next.plusSeconds(1200)), goesOnAt(4, next.plus(22, ChronoUnit.HOURS)));
        }
    }

    @Test
    void theCutOverRoutesAmongAllExecutorsBeforeAnyHasRegistered() {
        old.job(1, 5, "sweep", "600", "trigger_status", 2, "executor_route_strategy", "SHARDING_BROADCAST");
        Import.succeeds(old, database);
        setNextTime(1, Instant.now().minusSeconds(5));
        List<String> addresses = Stream.generate(() -> vertx.createHttpServer()
                        .requestHandler(request -> request.response().end("{\"code\":200}"))
                        .listen(0, "127.0.0.1")
                        .await())
                .limit(3)
                .map(server -> "http://127.0.0.1:" + server.actualPort())
                .toList();
        List<String> heard = List.of("2027-01-01 08:00:00", "2027-01-01 07:59:31", "2027-01-01 07:58:00");
        IntStream.range(0, 3)
                .forEach(i -> old.insert(
                        "registry",
                        List.of(
                                "registry_key",
                                "billing",
                                "registry_value",
                                addresses.get(i),
                                "update_time",
                                heard.get(i))));

        try (TestNode node = TestNode.on(database, Map.of())) {
            assertThat(Import.succeeds(old, database, "--cut-over")).contains("registry: 2");

            assertThat(node.api().awaitRuns("job=1&state=running", 2).stream().map(run -> run.getString("executor")))
                    .containsExactlyInAnyOrder(addresses.get(0) + "/", addresses.get(1) + "/");
            String back = Import.succeeds(old, database, "--way-back");
            assertThat(back).contains("WHERE id = 1; -- It has runs left");

            back.lines()
                    .filter(line -> line.startsWith("UPDATE xxl_job_registry"))
                    .forEach(line -> old.execute(line.replace("UPDATE ", "UPDATE @.")));
            old.execute(
                    "delete from @.xxl_job_registry where update_time < utc_timestamp() + interval 8 hour - interval 90 second"
                            + " or update_time > utc_timestamp() + interval 8 hour");
            assertThat(old.texts("select registry_value from @.xxl_job_registry"))
                    .containsExactlyInAnyOrder(addresses.get(0), addresses.get(1));
        }
    }

    @Test
    void theCutOverRepeatsNoInstantOfAJobThatWasTriedOutHere() {
        old.job(1, 5, "tried out", "* * * * * ?", "trigger_status", 2);
        Import.succeeds(old, database);
        setNextTime(1, Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS));

        try (TestNode node = TestNode.on(database, Map.of())) {
            ApiClient api = node.api();
            node.executor("billing");
            api.post("jobs/1/resume").expect(200);
            Instant first = instants(api.awaitRuns("job=1&state=succeeded", 2)).get(0);
            api.post("jobs/1/pause").expect(200);

            Import.succeeds(old, database, "--cut-over");

            assertEverySecond(api, 1, first);
        }
    }

    @Test
    void aWeakTokenThatWasAllowedHoldsForTheGroupsThatApplicationsMake() {
        old.execute("alter table @.xxl_job_user add token varchar(100)");
        old.insert("user", List.of("username", "ops", "password", MD5_OF_SECRET, "role", 1));
        Import.run(
                Import.command(old, "--database", database.url(), "--allow-weak-token")
                        .env("XXL_JOB_ACCESS_TOKEN", "default_token"),
                0);

        try (TestNode node = TestNode.on(database, Map.of())) {
            OldClient.older(node.url(), "ops", "secret")
                    .ok("/jobgroup/save", "appname: later, title: Later, addressType: 0");
            String registration = "registryGroup: EXECUTOR, registryKey: later, registryValue: 'http://127.0.0.1:1/'";

            assertThat(node.api(null)
                            .withHeader("XXL-JOB-ACCESS-TOKEN", "default_token")
                            .post("/api/registry", ApiClient.json(registration).encode())
                            .json()
                            .getInteger("code"))
                    .isEqualTo(200);
            assertThat(new OldClient(node.url()).refused("/jobinfo/trigger", "id: 1"))
                    .as("the answer of the version that was imported")
                    .isEqualTo("not login");
        }
    }

    @Test
    void aClashOrAWeakTokenStoresNothing() {
        old.job(1, 6, "settle", YEARLY);
        try (TestNode node = TestNode.on(database, Map.of())) {
            node.api().createGroup("own");
            node.api().createJob("own", "mine", "handler: echo");
        }
        CarillonProcess.Launch launch = Import.command(old, "--database", database.url());

        assertThat(Import.run(launch.env("XXL_JOB_ACCESS_TOKEN", "default_token"), 2))
                .contains("--allow-weak-token");
        assertThat(Import.run(launch.args("--allow-weak-token"), 2))
                .contains("job 1 \"settle\": its id belongs to \"mine\"");
        assertThat(database.number("select count(*) from job_group")).isEqualTo(1);
    }

    @Test
    void theEmbeddedDatabaseTakesAnImportWhetherOrNotItsServerRuns(@TempDir Path directory) {
        String dataDir = directory.resolve("data").toString();
        old.job(1, 5, "settle", YEARLY, "trigger_status", 1);
        Import.run(Import.command(old, "--data-dir", dataDir), 0);

        try (CarillonProcess server = CarillonProcess.command("server", "--port", "0", "--data-dir", dataDir)
                .env("CARILLON_ADMIN_TOKEN", TestNode.ADMIN_TOKEN)
                .start()) {
            var api = new ApiClient(server.awaitUrl(), TestNode.ADMIN_TOKEN);
            Import.run(Import.command(old, "--data-dir", dataDir, "--cut-over", "--force"), 0);

            assertThat(api.get("jobs/1").json().getBoolean("enabled")).isTrue();
        }
    }

    /** Each second from the first until now has run, and once. */
    private static void assertEverySecond(ApiClient api, int job, Instant first) {
        int due = (int) first.until(Instant.now(), ChronoUnit.SECONDS) + 1;
        List<Instant> fired = instants(api.awaitRuns("state=succeeded&job=" + job, due));
        assertThat(fired)
                .isEqualTo(IntStream.range(0, fired.size())
                        .mapToObj(first::plusSeconds)
                        .toList());
    }

    private static String goesOnAt(int job, Instant next) {
        return "UPDATE xxl_job_info SET trigger_status = 1, trigger_next_time = " + next.toEpochMilli() + " WHERE id = "
                + job + ";";
    }

    private void setNextTime(int job, Instant next) {
        old.execute("update @.xxl_job_info set trigger_next_time = " + next.toEpochMilli() + " where id = " + job);
    }

    private static List<Instant> instants(List<JsonObject> runs) {
        return runs.stream()
                .map(run -> Instant.parse(run.getString("scheduledAt")))
                .sorted()
                .toList();
    }
}
