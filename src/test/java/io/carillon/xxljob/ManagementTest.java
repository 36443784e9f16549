package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.carillon.xxljob.management.Views;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** XXL-JOB's management endpoints, as its clients use them. */
class ManagementTest {
    private static final String PASSWORD = "correct horse";

    private static TestNode node;
    private static ApiClient api;
    private static OldClient older;
    private static int group;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.ADMIN_PASSWORD, PASSWORD, Setting.ZONE, "Asia/Shanghai"));
        api = node.api();
        node.executor("billing");
        older = OldClient.older(node.url(), "admin", PASSWORD);
        group = older.page("/jobgroup/pageList", "appname: BILL").get(0).getInteger("id");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aScriptForTheOlderFormManagesAJob() {
        JsonObject added = older.post("/xxl-job-admin/jobinfo/add", form("jobDesc: '日终 & 100%+', executorTimeout: 30"));
        String id = added.getString("content");
        assertThat(added.fieldNames()).containsExactly("code", "msg", "content");
        assertThat(api.get("jobs/" + id).json().getMap())
                .containsAllEntriesOf(ApiClient.json("""
                        name: '日终 & 100%+', enabled: false, owner: li, timeout: 30s, overlapScope: executor, misfire: skip,
                        schedule: {cron: '0 30 2 * * ?', zone: Asia/Shanghai}, route: round_robin
                        """).getMap());

        older.ok("/jobinfo/start", "id: " + id);
        JsonObject shown = older.page("/jobinfo/pageList", "jobGroup: 0, triggerStatus: 1, jobDesc: '100%', author: ''")
                .get(0);
        assertThat(Instant.ofEpochMilli(shown.getLong("triggerNextTime")).toString())
                .endsWith("T18:30:00Z");
        older.ok(
                "/jobinfo/update",
                shown.put("scheduleType", "FIX_RATE").put("scheduleConf", 3600).put("executorTimeout", ""));
        JsonObject updated = api.get("jobs/" + id).json();
        assertThat(updated.getMap())
                .containsEntry("schedule", Map.of("every", "1h", "zone", "Asia/Shanghai"))
                .containsEntry("enabled", true);
        assertThat(updated.getValue("timeout")).isNull();

        older.ok("/jobinfo/stop", "id: " + id);
        older.ok("/jobinfo/remove", "id: " + id);
        older.ok("/jobinfo/remove", "id: " + id);
        assertThat(api.get("audit?object=job/" + id).items().stream()
                        .map(line -> line.getString("who") + " " + line.getString("action")))
                .containsExactly("admin delete", "admin pause", "admin update", "admin resume", "admin create");
    }

    @Test
    void aScriptForTheNewerFormGetsItsEnvelopeAndPages() {
        OldClient newer = OldClient.newer(node.url(), "admin", PASSWORD);
        List<String> ids = List.of(1, 2, 3).stream()
                .map(n -> newer.post("/jobinfo/insert", form("jobDesc: twin, triggerStatus: 1"))
                        .getString("data"))
                .toList();

        JsonObject page = newer.post("/jobinfo/pageList", "jobDesc: twin, offset: 1, pagesize: 1")
                .getJsonObject("data");

        assertThat(page.getInteger("total")).isEqualTo(3);
        assertThat(page.getJsonArray("data")).hasSize(1);
        assertThat(page.getJsonArray("data").getJsonObject(0).getMap())
                .containsEntry("id", Integer.valueOf(ids.get(1)))
                .containsEntry("jobDesc", "twin")
                .containsEntry("triggerStatus", 1);
        assertThat(newer.post("/jobinfo/pageList", "jobDesc: twin, start: 0, length: 1")
                        .getInteger("recordsTotal"))
                .isEqualTo(3);
        assertThat(newer.post("/jobinfo/delete", "'ids[]': " + ids.get(0)).getBoolean("success"))
                .isTrue();
        assertThat(newer.http()
                        .post("/jobinfo/stop", "ids[]=" + ids.get(1) + "&ids[]=" + ids.get(2))
                        .text())
                .contains("\"code\":500");
    }

    @Test
    void writingAJobBackKeepsWhatXxlJobHasNoFieldFor() {
        api.createJob("billing", "child", "handler: echo");
        long id = api.createJob("billing", "native", """
                handler: echo, description: by hand, schedule: {delay: 1h}, shards: 4, overlap: allow, misfire: catch_up,
                timeout: 1500ms, retry: {max: 2, backoff: 1m}, children: [child], enabled: false
                """);
        JsonObject before = api.get("jobs/" + id).json();
        JsonObject shown = older.page("/jobinfo/pageList", "jobDesc: native").get(0);

        older.ok("/jobinfo/update", shown);
        assertThat(api.get("jobs/" + id).json()).isEqualTo(before);
        older.ok("/jobinfo/update", shown.put("executorFailRetryCount", 5));
        assertThat(api.get("jobs/" + id).json().getJsonObject("retry"))
                .isEqualTo(before.getJsonObject("retry").put("max", 5));
    }

    @Test
    void runsAreTriggeredListedReadKilledAndCleared() {
        String echo = older.ok("/jobinfo/add", form("jobDesc: logs, executorParam: own"));
        String sleep = older.ok("/jobinfo/add", form("jobDesc: sleeps, executorHandler: sleep"));
        older.ok("/jobinfo/trigger", "id: " + echo);
        older.ok("/jobinfo/trigger", "id: " + echo + ", executorParam: '<b>x</b>', addressList: ''");
        older.ok("/jobinfo/trigger", "id: " + sleep + ", executorParam: 600000");

        List<JsonObject> runs = awaitLogs("jobId: " + echo + ", logStatus: 1", 2);
        assertThat(runs.stream().map(run -> run.getString("executorParam"))).containsExactly("<b>x</b>", "");
        assertThat(runs.get(0).getMap())
                .containsEntry("handleCode", 200)
                .containsEntry("triggerCode", 200)
                .containsEntry("handleMsg", "&lt;b&gt;x&lt;/b&gt;");
        JsonObject log = older.ok(
                "/joblog/logDetailCat", "fromLineNum: 1, logId: " + runs.get(0).getLong("id"));
        assertThat(log.getString("logContent")).contains("&lt;b&gt;x");
        JsonObject rest = older.ok(
                "/joblog/logDetailCat",
                "fromLineNum: " + (log.getInteger("toLineNum") + 1) + ", logId: "
                        + runs.get(0).getLong("id"));
        assertThat(List.of(log.getBoolean("end"), rest.getBoolean("end"), rest.getString("logContent")))
                .containsExactly(false, true, "");

        api.awaitRuns("state=running&job=" + sleep, 1);
        older.ok(
                "/joblog/logKill",
                "id: " + awaitLogs("logStatus: 3, jobId: " + sleep, 1).get(0).getLong("id"));
        older.ok("/joblog/logKill", "id: " + runs.get(0).getLong("id"));
        assertThat(awaitLogs("logStatus: 2, jobId: " + sleep, 1).get(0).getInteger("handleCode"))
                .isEqualTo(500);

        String second = Views.WALL_TIME.format(
                Instant.parse(runs.get(0).getString("triggerTime")).atZone(ZoneId.of("Asia/Shanghai")));
        assertThat(older.page("/joblog/pageList", "filterTime: '" + second + " - " + second + "'"))
                .contains(runs.get(0));
        assertThat(older.page("/joblog/pageList", "filterTime: '2001-01-01 00:00:00 - 2001-01-02 00:00:00'"))
                .isEmpty();
        older.ok("/joblog/clearLog", "type: 1, jobId: 0, jobGroup: " + group);
        older.ok("/joblog/clearLog", "type: 5, jobId: " + echo);
        assertThat(api.runs("job=" + echo)).hasSize(2);
        older.ok("/joblog/clearLog", "type: 9, jobId: " + echo);
        assertThat(api.runs("job=" + echo)).isEmpty();
        assertThat(api.runs("job=" + sleep)).hasSize(1);
    }

    @Test
    void clearingKeepsTheNewestThousand() {
        long id = api.createJob("billing", "busy", "handler: echo");
        node.database().execute("select make_run_partitions(now() - interval '1 day', now())");
        node.database().execute("""
                insert into run (id, fire_id, job_id, group_id, stored_at, scheduled_at, ended_at, shard_index, shard_total, attempt, trigger, state)
                select -n, -n, ?, ?, at, at, at, 0, 1, 1, 'schedule', 'succeeded'
                from generate_series(1, 1200) n, lateral (select now() - n * interval '1 s' as at) t
                """, id, group);

        older.ok("/joblog/clearLog", "type: 5, jobId: " + id);

        assertThat(older.post("/joblog/pageList", "jobId: " + id).getInteger("recordsTotal"))
                .isEqualTo(1000);
        assertThat(older.page("/joblog/pageList", "start: 999, jobId: " + id)
                        .get(0)
                        .getInteger("id"))
                .isEqualTo(-1000);
    }

    @Test
    void glueIsSavedWithItsHistoryAndSurvivesAnUpdate() {
        JsonObject glue = form("jobDesc: glue, glueType: GLUE_SHELL, executorHandler: ''");
        String id = older.ok("/jobinfo/add", glue);
        String source = "echo '好'; # a=b&c\r\n".repeat(5000);

        older.ok("/jobcode/save", JsonObject.of("id", id, "glueSource", source, "glueRemark", "first draft"));
        older.ok(
                "/jobinfo/update", glue.put("id", id).put("glueSource", "other").put("author", "wang"));

        assertThat(api.get("jobs/" + id).json().getJsonObject("script").getString("source"))
                .isEqualTo(source);
        assertThat(api.get("jobs/" + id + "/scripts").text()).contains("first draft");
    }

    @Test
    void groupsAreMadeChangedAndRemoved() {
        older.ok(
                "/jobgroup/save",
                "appname: manual, title: 手动, addressType: 1, addressList: '127.0.0.1:1, http://127.0.0.1:2/'");
        JsonObject made = older.page("/jobgroup/pageList", "title: 手").get(0);
        assertThat(made.getJsonArray("registryList")).containsExactly("http://127.0.0.1:1/", "http://127.0.0.1:2/");

        older.ok("/jobgroup/update", made.put("addressType", 0));
        assertThat(older.<JsonObject>ok("/jobgroup/loadById", "id: " + made.getInteger("id"))
                        .getValue("registryList"))
                .isNull();
        older.ok("/jobgroup/remove", "id: " + made.getInteger("id"));
        api.get("groups/manual").expect(404);
    }

    @Test
    void fieldsComeFromTheQueryOrAMultipartBodyAndACronAloneWillDo() {
        String body =
                "--b\r\nContent-Disposition: form-data; name=\"cron\"\r\nContent-Type: text/plain;charset=UTF-8\r\n\r\n0 30 2 * * ?\r\n--b--\r\n";

        JsonArray times = older.http()
                .withHeader("Content-Type", "multipart/form-data;charset=UTF-8;boundary=b")
                .post("/jobinfo/nextTriggerTime", body)
                .json()
                .getJsonArray("content");

        assertThat(times).hasSize(5).allMatch(time -> time.toString().endsWith(" 02:30:00"));
        assertThat(older.http()
                        .get("/jobinfo/nextTriggerTime?scheduleType=CRON&scheduleConf=0+30+2+*+*+%3F")
                        .json()
                        .getJsonArray("content"))
                .isEqualTo(times);
        String id = older.ok(
                "/jobinfo/add",
                form("jobDesc: ancient, jobCron: '0 0 1 * * ?', scheduleType: null, misfireStrategy: null"));
        assertThat(api.get("jobs/" + id).text()).contains("0 0 1 * * ?");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "scheduleConf: '0 0 25 * * ?' | scheduleConf: .*hour.*",
                "scheduleConf: '0 0 * * *' | scheduleConf: .*6 or 7 fields.*",
                "scheduleType: FIX_DELAY | scheduleType: expected NONE, CRON or FIX_RATE.*",
                "executorRouteStrategy: NEXT | executorRouteStrategy: expected FIRST.*",
                "executorHandler: '' | executorHandler: must not be blank",
                "executorTimeout: soon | executorTimeout: expected a whole number.*",
                "jobDesc: ' ' | jobDesc: must not be blank",
                "childJobId: 99999 | childJobId: there is no job 99999",
                "jobGroup: 99999 | There is no group 99999"
            })
    void aBadFieldIsNamedAndNothingIsStored(String field, String message) {
        JsonObject reply = older.post("/jobinfo/add", form("jobDesc: bad").mergeIn(ApiClient.json(field)));

        assertThat(reply.getInteger("code")).isEqualTo(500);
        assertThat(reply.getString("msg")).matches(message);
        assertThat(older.page("/jobinfo/pageList", "jobDesc: bad")).isEmpty();
    }

    @Test
    void whatXxlJobAcceptsIsAcceptedAndTheReplySaysWhatWasChanged() {
        JsonObject added = older.post("/jobinfo/add", form("""
                jobDesc: "by\\thand", alarmEmail: '13800138000,a@example.com', scheduleConf: '0 0 0 1 1 ? 2019',
                executorFailRetryCount: 9999
                """));
        String id = "id: " + added.getString("content");

        assertThat(added.getString("msg")).contains("13800138000", "never fires again", "lowered to 1000");
        assertThat(older.page("/jobinfo/pageList", "jobDesc: by hand").get(0).getMap())
                .containsEntry("alarmEmail", "a@example.com")
                .containsEntry("scheduleType", "NONE");
        assertThat(older.refused("/jobinfo/start", id)).contains("no schedule");

        older.ok("/jobinfo/update", form(id + ", jobDesc: by hand, scheduleConf: '0 0 3/0 ? * Monday,'"));
        older.ok("/jobinfo/start", id);
        assertThat(older.page("/jobinfo/pageList", "jobDesc: by hand").get(0).getString("scheduleConf"))
                .isEqualTo("0 0 3 ? * MON");
        assertThat(older.post("/jobinfo/update", form(id + ", jobDesc: by hand, scheduleConf: '0 0 0 1 1 ? 2019'"))
                        .getString("msg"))
                .contains("never fires");
        older.ok("/jobinfo/remove", id);
    }

    @Test
    void anExecutorInAnotherLanguageShowsItsRefusalsAndLogs() {
        // As the Go executor answers: a refusal in the form of a result, and the whole log, with its end flag, every
        // time.
        HttpServer go = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body()
                        .onSuccess(body -> request.response()
                                .end(
                                        switch (request.path()) {
                                            case "/run" ->
                                                "[{\"logId\":1,\"handleCode\":500,\"handleMsg\":\"Task not registered\"}]";
                                            case "/log" ->
                                                "{\"code\":200,\"content\":{\"fromLineNum\":1,\"toLineNum\":2,\"logContent\":\"said\",\"isEnd\":true}}";
                                            default -> "{\"code\":200}";
                                        })))
                .listen(0, "127.0.0.1")
                .await();
        api.post("groups", JsonObject.of("name", "go", "addresses", List.of("http://127.0.0.1:" + go.actualPort())))
                .expect(201);
        long job = api.createJob("go", "unknown", "handler: nothing");
        long run = api.trigger(job);

        assertThat(api.awaitFire(run, "failed").getString("message")).endsWith("Task not registered");
        assertThat(older.page("/joblog/pageList", "jobId: " + job).get(0).getMap())
                .containsEntry("triggerCode", 500)
                .containsEntry("handleCode", 0);
        assertThat(api.get("runs/" + run + "/log?limit=100&offset=2").text()).isEmpty();
        node.database().execute("update run set executor = rtrim(executor, '/') where id = ?", run);
        assertThat(api.get("runs/" + run + "/log").text()).isEqualTo("said");
    }

    @Test
    void healthChecksAndBookmarksAreAnswered() {
        ApiClient stranger = node.api(null);

        for (String path :
                List.of("/xxl-job-admin/actuator/health", "/actuator/health/readiness", "/actuator/health/liveness")) {
            ApiClient.await(() -> stranger.get(path).text(), "{\"status\":\"UP\"}"::equals);
        }
        for (String path : List.of("", "/", "/jobinfo?jobGroup=2", "/joblog", "/toLogin", "/auth/login")) {
            assertThat(stranger.withHeader("Upgrade-Insecure-Requests", "1")
                            .get("/xxl-job-admin" + path)
                            .expect(302)
                            .header("Location"))
                    .isEqualTo("/");
        }
        assertThat(new OldClient(node.url()).refused("/jobinfo/pageList", "offset: 0, pagesize: 10"))
                .isEqualTo("not login");
    }

    @Test
    void jobsThatAreAddedTogetherUnderOneDescriptionAreAllMade() {
        List<CompletableFuture<String>> adds = Stream.generate(() -> CompletableFuture.<String>supplyAsync(
                        () -> older.ok("/jobinfo/add", form("jobDesc: together")), call -> new Thread(call).start()))
                .limit(8)
                .toList();

        assertThat(adds.stream().map(CompletableFuture::join)).doesNotHaveDuplicates();
        assertThat(older.page("/jobinfo/pageList", "jobDesc: together")).hasSize(8);
    }

    private static List<JsonObject> awaitLogs(String filter, int count) {
        return ApiClient.await(() -> older.page("/joblog/pageList", filter), runs -> runs.size() == count);
    }

    private static JsonObject form(String more) {
        return ApiClient.json("""
                author: li, scheduleType: CRON, scheduleConf: '0 30 2 * * ?', misfireStrategy: DO_NOTHING, glueType: BEAN,
                executorRouteStrategy: ROUND, executorBlockStrategy: SERIAL_EXECUTION, executorHandler: echo
                """).put("jobGroup", group).mergeIn(ApiClient.json(more));
    }
}
