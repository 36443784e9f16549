package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.core.fire.Shard;
import io.carillon.core.run.RunState;
import io.carillon.testing.ApiClient;
import io.carillon.xxljob.OldInstallation.Layout;
import io.carillon.xxljob.source.OldDatabase;
import io.carillon.xxljob.source.Source;
import io.carillon.xxljob.source.SourceUrl;
import io.carillon.xxljob.source.Zones;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the importer reads from each layout, and what it makes of odd rows. */
class LayoutsTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final Instant HALF_PAST_TWO = Instant.parse("2027-01-01T18:30:00Z");
    private static final String NIGHTLY = "0 30 2 * * ?";

    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
    private static final Zones ZONES = new Zones(SHANGHAI, null);
    private static Vertx vertx;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        OldInstallation.requireServer();
    }

    @AfterAll
    static void stop() {
        vertx.close().await();
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void everyLayoutGivesTheSameJobs(Layout layout) {
        try (var old = new OldInstallation(vertx, layout)) {
            String address = layout == Layout.V2_1_2 ? "127.0.0.1:9001" : "http://127.0.0.1:9001";
            old.group(3, "billing", "address_type", 1, "address_list", address + ", ");
            old.group(4, "reports", "address_list", "http://127.0.0.1:9002/");
            old.job(7, 3, "日终结算 🧾", NIGHTLY, "author", "li", "alarm_email", "a@example.com；b@example.com");
            old.execute("""
                    update @.xxl_job_info set executor_route_strategy = 'SHARDING_BROADCAST', executor_param = ' a=1\\n',
                        executor_block_strategy = 'DISCARD_LATER', executor_timeout = 90, executor_fail_retry_count = 2,
                        child_jobid = '8, 8', trigger_status = 1, trigger_next_time = %d
                    """.formatted(HALF_PAST_TWO.toEpochMilli()));
            old.job(8, 4, "report", NIGHTLY, "glue_type", "GLUE_SHELL", "glue_source", "echo 好");
            String digest = "AB".repeat(layout.atLeast(Layout.V3_2_0) ? 32 : 16);
            old.insert("user", List.of("username", "wang", "password", digest, "role", 0, "permission", "4"));
            old.insert("log_report", List.of("trigger_day", "2026-12-30 00:00:00", "suc_count", 5, "fail_count", 2));
            old.execute("alter table @.xxl_job_log auto_increment = 5000");

            Source source = read(old);

            assertThat(source.oddities()).isEmpty();
            Imported found = source.definitions();
            assertThat(found.groups())
                    .containsExactlyInAnyOrder(
                            new Imported.Group(3, "billing", "组3", List.of("http://127.0.0.1:9001/"), null),
                            new Imported.Group(4, "reports", "组4", List.of(), null));
            Imported.Job settle = found.jobs().get(0);
            assertThat(List.of(
                            settle.id(),
                            settle.group(),
                            settle.name(),
                            settle.children(),
                            settle.running(),
                            settle.nextAt()))
                    .containsExactly(7L, "billing", "日终结算 🧾", List.of(8L), true, HALF_PAST_TWO);
            assertThat(new JsonObject(new JsonObject(settle.spec().toMap()).encode()).getMap())
                    .containsAllEntriesOf(ApiClient.json("""
                            owner: li, handler: echo, param: " a=1\\n", schedule: {cron: '0 30 2 * * ?', zone: Asia/Shanghai},
                            route: broadcast, overlap: skip, overlapScope: executor, misfire: skip, timeout: 90s,
                            retry: {max: 2, backoff: 5s, maxBackoff: 5s}, alerts: {emails: [a@example.com, b@example.com]}
                            """).getMap());
            assertThat(found.jobs().get(1).running()).isFalse();
            assertThat(found.jobs().get(1).spec().toMap().get("script"))
                    .isEqualTo(Map.of("language", "shell", "source", "echo 好"));
            assertThat(found.users())
                    .containsExactly(new Imported.User("wang", digest.toLowerCase(), false, List.of("reports")));
            assertThat(found.days()).containsExactly(new Imported.Day(Instant.parse("2026-12-29T16:00:00Z"), 5, 2));
            assertThat(found.newer()).isEqualTo(layout.atLeast(Layout.V3_2_0));
            assertThat(found.lastRunId()).isGreaterThanOrEqualTo(4999);
        }
    }

    @Test
    void eachOddityIsReportedWithWhatWasDone() {
        try (var old = new OldInstallation(vertx, Layout.V2_3_0)) {
            old.group(1, "billing", "address_type", 1, "address_list", "http://127.0.0.1:1/,not an address");
            old.group(2, "billing");
            old.group(3, "billing");
            old.group(4, "对账 app");
            old.job(1, 99, "orphan", "60", "trigger_status", 1);
            old.job(2, 3, "old", "0 0 0 1 1 ? 2019", "child_jobid", "77,x");
            old.job(3, 1, "odd", "0 0 25 * * ?", "executor_route_strategy", "CUSTOM", "alarm_email", "x,y@example.com");
            old.job(4, 4, "elsewhere", NIGHTLY, "trigger_status", 1, "trigger_next_time", NOW.toEpochMilli());
            old.job(6, 2, "hourly", "0 0 */0 * * ?");
            old.job(5, 2, "delay", "5", "schedule_type", "FIX_DELAY", "executor_handler", " ");
            old.insert("user", List.of("username", "admin", "password", "e10adc3949ba59abbe56e057f20f883e", "role", 1));
            old.insert("user", List.of("username", "li", "password", "plain", "role", 0, "permission", "3,9"));

            Source source = read(old);

            List<String> lines = source.oddities().stream().map(String::valueOf).toList();
            List<String> expected = List.of(
                    "group 3 .*same app name and executors; merged.*",
                    "group 1 .*address_list: .*left out",
                    "group 1 .*other executors; named billing-1",
                    "group 4 .*named app-4, which its executors must now register under",
                    "job 1 .*group 99 does not exist; kept paused in xxl-job-orphans",
                    "job 2 .*child \"77\" does not exist; left out",
                    "job 2 .*child \"x\" does not exist; left out",
                    "job 2 .*never fires again; stored without a schedule",
                    "job 3 .*alarm_email: .*that address left out",
                    "job 3 .*schedule_conf: .*hour.*imported without a schedule",
                    "job 3 .*executor_route_strategy: .*CUSTOM.*first executor",
                    "job 4 .*next at 2027-01-01T08:00.*would fire at 2027-01-02T02:30.*check --zone.*",
                    "job 5 .*executor_handler: .*",
                    "job 6 .*schedule_conf: .*rewritten to what it means there, \"0 0 \\* \\* \\* \\?\"",
                    "job 5 .*FIX_DELAY.*without a schedule",
                    "user \"admin\": has the stock password 123456; not carried over.*xxl-job-auto-register.*",
                    "user \"li\": its password .*not carried over.*",
                    "user \"li\": .*group \"9\".*left out");
            expected.forEach(pattern -> assertThat(lines).anyMatch(line -> line.matches(pattern), pattern));
            assertThat(lines).hasSameSizeAs(expected);
            List<Imported.Job> jobs = source.definitions().jobs();
            assertThat(jobs.stream().map(Imported.Job::group))
                    .containsExactly("xxl-job-orphans", "billing", "billing-1", "app-4", "billing", "billing");
            assertThat(jobs.get(5).spec().schedule().toMap()).containsEntry("cron", "0 0 * * * ?");
            assertThat(jobs.get(0).running()).isFalse();
            assertThat(jobs.get(2).spec().alerts().emails()).containsExactly("y@example.com");
            assertThat(source.definitions().users()).allMatch(user -> user.digest() == null);
        }
    }

    @Test
    void logRowsBecomeRunsInPlainText() {
        try (var old = new OldInstallation(vertx, Layout.V3_4_0)) {
            List<Object> log = List.of("job_id", 1, "trigger_time", "2027-01-01 08:00:00", "trigger_code", 200);
            old.insert(
                    "log",
                    log,
                    "handle_code",
                    200,
                    "handle_time",
                    "2027-01-01 08:00:07",
                    "executor_sharding_param",
                    "1/3",
                    "executor_address",
                    "http://127.0.0.1:9001");
            old.insert("log", log, "handle_code", 502, "handle_msg", "<span style=\"color:red\">slow</span><br>a<b\0");
            old.insert("log", log, "handle_code", 503);
            old.insert("log", log, "trigger_code", 500, "trigger_msg", "block strategy effect：Discard Later");
            old.insert("log", log, "trigger_code", 500, "trigger_msg", "no address");
            old.insert("log", log);
            old.insert("log", log, "trigger_time", "2027-01-01 07:59:59");

            List<Imported.Run> runs =
                    open(old, source -> source.runs(NOW, SHANGHAI).next().await());

            assertThat(runs.stream().map(Imported.Run::state))
                    .containsExactly(
                            RunState.SUCCEEDED,
                            RunState.TIMED_OUT,
                            RunState.FAILED,
                            RunState.SKIPPED,
                            RunState.FAILED,
                            RunState.LOST);
            assertThat(runs.get(0).shard()).isEqualTo(new Shard(1, 3));
            assertThat(runs.get(0).endedAt()).isEqualTo(NOW.plusSeconds(7));
            assertThat(runs.get(0).executor()).isEqualTo("http://127.0.0.1:9001/");
            assertThat(runs.get(1).message()).hasToString("slow\na<b\uFFFD");
            assertThat(runs.get(4).message()).hasToString("XXL-JOB could not start it: no address");
        }
    }

    @Test
    void theZonesOfCronsAndOfStoredTimesAreCheckedApart() {
        try (var old = new OldInstallation(vertx, Layout.V2_3_0)) {
            // An admin in UTC with the shipped JDBC URL.
            long fired = Instant.parse("2026-12-31T02:30:00Z").toEpochMilli();
            old.group(1, "billing");
            for (int job = 1; job <= 2; job++) {
                old.job(
                        job,
                        1,
                        "nightly",
                        NIGHTLY,
                        "trigger_status",
                        1,
                        "trigger_last_time",
                        fired,
                        "trigger_next_time",
                        fired + 86_400_000);
                old.insert("log", List.of("job_id", job, "trigger_time", "2026-12-31 10:30:01"));
            }
            var utc = new Zones(ZoneOffset.UTC, null);

            assertThat(read(old, utc).databaseZone()).isEqualTo(SHANGHAI);
            assertThat(read(old, utc).oddities()).isEmpty();
            assertThatThrownBy(() -> read(old, ZONES))
                    .hasMessageMatching("--zone: .* 2 jobs .* Asia/Shanghai, and all fit in UTC\\..*");
            assertThat(read(old, new Zones(ZoneOffset.UTC, ZoneOffset.UTC)).oddities())
                    .singleElement()
                    .asString()
                    .contains("stored in UTC+08:00");

            old.execute("update @.xxl_job_log set trigger_time = '2026-12-31 08:00:00'");
            assertThatThrownBy(() -> read(old, utc)).hasMessageMatching("--database-zone: required.*UTC\\+05:30.*");

            old.execute("update @.xxl_job_info set trigger_last_time = 0, update_time = '2027-01-01 07:00:00'");
            assertThat(read(old, utc).databaseZone())
                    .as("what keeps the newest time out of the future")
                    .isEqualTo(SHANGHAI);
        }
    }

    @Test
    void anAdminThatStillFiresShowsByItsMovingTimes() {
        try (var old = new OldInstallation(vertx, Layout.V2_3_0)) {
            old.job(1, 1, "busy", "1", "trigger_status", 1, "trigger_next_time", 1000);

            Optional<String> sign = open(old, database -> {
                Source source = Source.read(vertx, database, ZONES, NOW).await();
                assertThat(source.signOfLife(vertx, database, job -> true, Duration.ofMillis(1))
                                .await())
                        .isEmpty();
                old.execute("update @.xxl_job_info set trigger_next_time = 2000");
                return source.signOfLife(vertx, database, job -> true, Duration.ofMillis(1))
                        .await();
            });

            assertThat(sign).contains("its next fire times are still moving");
        }
    }

    @Test
    void anotherDatabaseIsRefusedByName() {
        try (var old = new OldInstallation(vertx, Layout.V2_2_0)) {
            old.execute("rename table @.xxl_job_info to @.XXL_JOB_QRTZ_TRIGGER_INFO");

            assertThatThrownBy(() -> read(old)).hasMessageContaining("XXL-JOB 2.0 or older");
        }
    }

    private static Source read(OldInstallation old) {
        return read(old, ZONES);
    }

    private static Source read(OldInstallation old, Zones zones) {
        return open(old, source -> Source.read(vertx, source, zones, NOW).await());
    }

    private static <T> T open(OldInstallation old, Function<OldDatabase, T> use) {
        OldDatabase source =
                OldDatabase.open(vertx, SourceUrl.parse(old.url(), "")).await();
        try {
            return use.apply(source);
        } finally {
            source.close().await();
        }
    }
}
