package io.carillon.flow;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.flow.run.FlowRunStore;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CalendarAndBackfillTest {
    private static TestNode node;
    private static ApiClient api;
    private static FlowApi flows;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        flows = new FlowApi(api, "bank");
        node.executor("bank");
        api.createJob("bank", "echo", "handler: echo, param: '${businessDate}'");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void editingACalendarReschedulesItsUsersAndOneInUseStays() {
        api.post("calendars", json("name: 上海 A")).expect(201);
        api.post("calendars", json("name: 上海 A")).problem(409, "name");
        String path = "calendars/%E4%B8%8A%E6%B5%B7%20A";
        long job = api.createJob(
                "bank",
                "daily",
                "handler: echo, schedule: {cron: '0 9 * * *', calendar: 上海 A, start: '2090-01-02T00:00:00Z'}");
        assertThat(api.get("jobs/" + job).json().getString("nextFireAt")).isEqualTo("2090-01-02T09:00:00Z");
        JsonObject calendar = api.get(path).json().put("holidays", List.of("2090-01-02"));
        assertThat(api.put(path, calendar).expect(200).json().getJsonArray("usedBy"))
                .hasSize(1);
        assertThat(api.get("jobs/" + job).json().getString("nextFireAt")).isEqualTo("2090-01-03T09:00:00Z");
        assertThat(api.delete(path).problem(409, null)).contains("bank/daily");
        api.delete("jobs/" + job).expect(204);
        api.delete(path).expect(204);
        api.get(path).expect(404);
    }

    @Test
    void filesAddToOrReplaceTheDatesAndTheYearShowsThem() {
        api.post(
                        "calendars/cn/import",
                        "\uFEFFdate,type\r\n2027/1/1,holiday\r\n2027/1/2,holiday\r\n2027/1/4,holiday\r\n")
                .expect(200);
        api.post("calendars/cn/import", "2027-01-02 补班").expect(200);
        assertThat(api.post("calendars/cn/import", "2027-03-01\n01/02/2027")
                        .expect(400)
                        .text())
                .contains("line 2");
        api.post("calendars/cn/import?mode=replace&dryRun", "2027-05-01").problem(400, "dryRun");
        assertThat(api.post("calendars/cn/import?mode=replace&dryRun=true", "2027-05-01")
                        .json()
                        .getJsonArray("holidays"))
                .containsExactly("2027-05-01");
        List<JsonObject> days =
                ApiReply.objects(api.get("calendars/cn/years/2027").json().getJsonArray("days"));
        assertThat(days)
                .hasSize(365)
                .extracting(day -> day.getString("kind"))
                .startsWith("holiday", "make_up", "weekend", "holiday", "working");
        assertThat(api.get("calendars").items())
                .extracting(each -> each.getString("name"))
                .contains("cn");
    }

    @Test
    void aFlowIsBackfilledInOrderOnWorkingDaysWithItsOffset() {
        api.put("calendars/bank", json("holidays: ['2024-01-01']")).expect(200);
        api.put("calendars/settlement", json("holidays: ['2023-12-29', '2024-01-01']"))
                .expect(200);
        long flow = flows.create("close", """
                enabled: false, overlap: skip, schedule: {cron: '59 59 23 * * ?', zone: Asia/Shanghai, jitter: 1h, calendar: bank},
                businessDate: {workingDays: -1, calendar: settlement}, steps: [{name: a, job: echo}]""");
        assertThat(api.delete("calendars/settlement").problem(409, null)).contains("the flow bank/close");
        JsonObject range = json("from: '2023-12-30', to: '2024-01-04'");
        assertThat(api.post("flows/" + flow + "/backfill", range.copy().put("dryRun", true))
                        .expect(200)
                        .json()
                        .getInteger("count"))
                .isEqualTo(3);
        assertThat(api.get("flow-runs?flow=" + flow).items()).isEmpty();

        JsonArray ids = api.post("flows/" + flow + "/backfill", range)
                .expect(202)
                .json()
                .getJsonArray("fireIds");
        List<JsonObject> runs = IntStream.range(0, 3)
                .mapToObj(i -> flows.awaitState(ids.getLong(i), "succeeded"))
                .toList();
        assertThat(runs)
                .extracting(run -> FlowApi.step(run, "a").getString("message"))
                .containsExactly("2023-12-28", "2024-01-02", "2024-01-03");
        assertThat(runs.stream()
                        .flatMap(run -> Stream.of("startedAt", "endedAt").map(run::getInstant)))
                .isSorted();
        JsonObject page = api.get("flow-runs?limit=2&flow=" + flow).json();
        assertThat(api.get("flow-runs?flow=" + flow + "&cursor=" + page.getString("next"))
                        .items())
                .extracting(run -> run.getLong("id"))
                .containsExactly(ids.getLong(0));
        assertThat(api.get("flow-runs?businessDate=2024-01-02&state=succeeded&group=bank")
                        .items())
                .hasSize(1);
    }

    @Test
    void aJobIsBackfilledWithinTheLimit() {
        long job = api.createJob("bank", "hourly", "handler: echo, enabled: false, schedule: {cron: '0 */12 * * *'}");
        String path = "jobs/" + job + "/backfill";
        assertThat(api.post(path, json("from: '2000-01-01', to: '2024-01-01'")).problem(400, "from"))
                .contains("at most 10000");
        api.post(path, json("from: '2024-01-01', to: '2999-01-01'")).problem(400, "to");
        api.post(path, json("from: '2024-01-01', to: '2024-01-02', param: '${scheduledAt:dd HH}'"))
                .expect(202);
        assertThat(api.awaitRuns("state=succeeded&job=" + job, 4))
                .extracting(run -> run.getString("message"))
                .containsExactly("02 12", "02 00", "01 12", "01 00");
    }

    @Test
    void retentionDropsEndedFlowRunsAndTheDefinitionsThatOnlyTheyKept() {
        long flow = flows.create("old", "steps: [{name: a, job: echo}]");
        long ended = flows.trigger(flow, "");
        flows.awaitState(ended, "succeeded");
        api.put("flows/" + flow, json("group: bank, name: old, steps: [{name: gate, approval: true}]"))
                .expect(200);
        long live = flows.trigger(flow, "");
        flows.awaitSteps(live, "awaiting_approval");
        api.put("flows/" + flow, json("group: bank, name: old, steps: [{name: b, job: echo}]"))
                .expect(200);
        node.database().execute("update flow_run set ended_at = ended_at - interval '9 days' where flow_id = ?", flow);
        node.database()
                .execute(
                        "update flow_version set replaced_at = replaced_at - interval '9 days' where flow_id = ?",
                        flow);

        ApiClient.await(
                () -> node.node()
                        .wiring()
                        .backend()
                        .database()
                        .session(tx -> FlowRunStore.purge(tx, Duration.ofDays(7)))
                        .await(),
                more -> !more);
        api.get("flow-runs/" + ended).expect(404);
        assertThat(node.database().number("select count(*) from flow_version where flow_id = ?", flow))
                .isEqualTo(2);
        assertThat(flows.order(live, "approve", "step: gate").json().getString("state"))
                .isEqualTo("succeeded");
    }

    @Test
    void aFlowsSkippedDayIsOnRecord() {
        api.put("calendars/never", json("workingWeek: [], workingDays: ['2060-01-01']"))
                .expect(200);
        long flow = flows.create("idle", "schedule: {every: 1s, calendar: never}, steps: [{name: a, job: echo}]");
        List<JsonObject> runs = ApiClient.await(
                () -> api.get("flow-runs?state=skipped&flow=" + flow).items(), found -> !found.isEmpty());
        assertThat(runs.get(0).getString("message")).startsWith("Not a working day");
    }
}
