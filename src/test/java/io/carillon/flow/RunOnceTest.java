package io.carillon.flow;

import static io.carillon.flow.FlowApi.states;
import static io.carillon.flow.FlowApi.step;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** No date and no step runs twice, and none is dropped, unless a person asks for exactly that. */
class RunOnceTest extends FlowBank {
    private static ApiReply trigger(long flow, String date) {
        return api.post("flows/" + flow + "/trigger", json("businessDate: '2026-01-" + date + "'"));
    }

    @Test
    void anOrderedFlowRefusesADateAgainOrOutOfOrder() {
        long flow = flows.create("post", "ordered: true, steps: [{name: a, approval: true}]");
        long fifth = flows.trigger(flow, "businessDate: '2026-01-05', idempotencyKey: k");
        long sixth = flows.trigger(flow, "businessDate: '2026-01-06'");
        flows.trigger(flow, "businessDate: '2026-01-07'");

        assertThat(flows.trigger(flow, "businessDate: '2026-01-05', idempotencyKey: k"))
                .isEqualTo(fifth);
        assertThat(trigger(flow, "05").problem(409, "businessDate")).contains("flow run " + fifth, "repeat: true");
        trigger(flow, "06").problem(409, "businessDate");
        assertThat(trigger(flow, "03").problem(409, "businessDate")).contains("before 2026-01-07");
        assertThat(api.post("flows/" + flow + "/trigger", json("businessDate: '2026-01-03', dryRun: true"))
                        .expect(200)
                        .json()
                        .getString("conflict"))
                .contains("before");

        flows.order(sixth, "cancel", "").expect(200);
        flows.awaitState(sixth, "cancelled");
        trigger(flow, "06").expect(202);
        flows.awaitSteps(fifth, "awaiting_approval");
        flows.order(fifth, "approve", "step: a").expect(200);
        api.awaitFire(fifth, "succeeded");
        trigger(flow, "05").problem(409, "businessDate");
        api.post("fires/" + fifth + "/rerun").problem(409, null);
        flows.order(fifth, "rerun", "step: a").expect(200);
        flows.trigger(flow, "businessDate: '2026-01-03', repeat: true");
    }

    @Test
    void aBackfillLeavesOutDatesThatRanAndHappensOnceForAKey() {
        long flow = flows.create("fill", "ordered: true, steps: [{name: a, job: echo}]");
        flows.awaitState(flows.trigger(flow, "businessDate: '2026-01-02'"), "succeeded");
        String path = "flows/" + flow + "/backfill";
        String range = "from: '2026-01-01', to: '2026-01-03'";
        ApiClient keyed = api.withHeader("Idempotency-Key", "fill");

        JsonObject made = keyed.post(path, json(range)).expect(202).json();

        assertThat(made.getInteger("leftOut")).isEqualTo(1);
        assertThat(ApiReply.objects(made.getJsonArray("first")))
                .extracting(day -> day.getString("businessDate"))
                .containsExactly("2026-01-01", "2026-01-03");
        assertThat(keyed.post(path, json(range)).expect(202).json()).isEqualTo(made.put("duplicate", true));
        assertThat(api.post(path, json(range)).json().getInteger("count")).isZero();
        assertThat(api.post(path, json(range + ", repeat: true, dryRun: true"))
                        .json()
                        .getInteger("count"))
                .isEqualTo(3);
    }

    @Test
    void aDailySchedulePassesOverADateRunByHand() {
        long flow = flows.create(
                "daily", "ordered: true, schedule: {cron: '0 0 0 * * ?', zone: UTC}, steps: [{name: a, job: echo}]");
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        long byHand = flows.trigger(flow, "businessDate: '" + today.minusDays(1) + "'");
        flows.awaitState(byHand, "succeeded");

        node.database()
                .execute(
                        "update job_schedule set next_at = ? where job_id = ?",
                        today.minusDays(1).atStartOfDay().atOffset(ZoneOffset.UTC),
                        flow);

        List<JsonObject> runs = awaitEnded(flow, 3);
        assertThat(runs).extracting(run -> run.getString("state")).startsWith("succeeded", "skipped", "succeeded");
        assertThat(runs.get(1).getString("message")).endsWith("already run by hand, in flow run " + byHand);
    }

    @Test
    void daysMissedInAHoldAreCaughtUpByTheScheduleThatTheyWereDueBy() {
        String settings = "ordered: true, schedule: {cron: '%s', zone: UTC}, steps: [{name: a, job: echo}]";
        long flow = flows.create("held", settings.formatted("0 0 0 * * ?"));
        long job = api.createJob(
                "bank", "skipping", "handler: echo, misfire: skip, schedule: {cron: '0 0 0 * * ?', zone: UTC}");
        OffsetDateTime missed =
                LocalDate.now(ZoneOffset.UTC).minusDays(1).atStartOfDay().atOffset(ZoneOffset.UTC);
        api.post("cluster/hold").expect(200);
        try {
            ApiClient.await(
                    () -> node.database().number("select count(*) from slice where sending"), sending -> sending == 0);
            node.database().execute("update job_schedule set next_at = ? where job_id in (?, ?)", missed, flow, job);
            api.put("flows/" + flow, json("group: bank, name: held, " + settings.formatted("0 0 0 1 1 ? 2099")))
                    .expect(200);
            api.put("jobs/" + job, json("group: bank, name: skipping, handler: echo, schedule: {every: 1d}"))
                    .expect(200);
            assertThat(api.get("flow-runs?flow=" + flow).items())
                    .extracting(run -> run.getString("state"))
                    .containsOnly("waiting");
        } finally {
            api.post("cluster/release").expect(200);
        }

        assertThat(awaitEnded(flow, 2))
                .extracting(run -> run.getString("state") + " " + run.getInstant("scheduledAt"))
                .startsWith(
                        "succeeded " + missed.toInstant(),
                        "succeeded " + missed.plusDays(1).toInstant());
        assertThat(api.runs("job=" + job))
                .singleElement()
                .satisfies(run -> assertThat(run.getString("message")).endsWith("misfire is skip"));
    }

    @Test
    void aStretchThatDidNotRunGivesItsCountAndRange() {
        long flow = flows.create(
                "rested", "schedule: {cron: '0 0 0 1 1 ?', zone: Asia/Shanghai}, steps: [{name: a, job: echo}]");
        api.post("flows/" + flow + "/pause").expect(200);
        node.database().execute("update job_pause set since = '2019-06-01' where job_id = ?", flow);
        api.post("flows/" + flow + "/resume").expect(200);

        assertThat(awaitEnded(flow, 1).get(0).getString("message"))
                .containsPattern("\\(\\d+ instants, from 2020-01-01T00:00:00\\+08:00 to 20..-01-01");
    }

    @Test
    void aRerunOfAStepsFireIsTheStepsOwn() {
        api.createJob("bank", "sharded", "handler: work, shards: 3");
        for (String job : List.of("work", "sharded")) {
            BROKEN.add(job + "#0");
            long id = flows.trigger(
                    flows.create(
                            "mend-" + job,
                            "steps: [{name: a, job: %1$s, param: %1$s}, {name: b, job: echo, after: a}]"
                                    .formatted(job)),
                    "");
            long first = lastFire(flows.awaitState(id, "failed"), "a");
            ApiClient keyed = api.withHeader("Idempotency-Key", "resume");
            keyed.post("flow-runs/" + id + "/resume").expect(200);
            long second = lastFire(flows.awaitState(id, "failed"), "a");
            assertThat(keyed.post("flow-runs/" + id + "/resume")
                            .expect(200)
                            .json()
                            .getString("state"))
                    .isEqualTo("failed");

            BROKEN.remove(job + "#0");
            api.post("fires/" + first + "/rerun", json("onlyUnsuccessful: true"))
                    .problem(409, null);
            api.post("fires/" + second + "/rerun", json("onlyUnsuccessful: true"))
                    .expect(202);
            flows.order(id, "resume", "").problem(409, null);

            assertThat(states(flows.awaitState(id, "succeeded"))).isEqualTo("succeeded succeeded");
        }
        assertThat(SUCCESSES)
                .containsEntry("work#0", 1)
                .containsEntry("sharded#0", 1)
                .containsEntry("sharded#2", 1);
    }

    @Test
    void whatNeedsAPersonIsListedUntilItIsDealtWith() {
        BROKEN.addAll(List.of("hold", "02", "03"));
        long holding =
                flows.trigger(flows.create("holds", "ordered: true, steps: [{name: a, job: work, param: hold}]"), "");
        long asking = flows.trigger(flows.create("asks", "steps: [{name: a, approval: true}]"), "");
        long days = flows.create("days", "steps: [{name: a, job: work, param: '${businessDate:dd}'}]");
        JsonArray ids = api.post("flows/" + days + "/backfill", json("from: '2026-02-01', to: '2026-02-04'"))
                .json()
                .getJsonArray("fireIds");
        flows.awaitState(ids.getLong(3), "succeeded");
        flows.awaitState(holding, "failed");
        flows.awaitSteps(asking, "awaiting_approval");
        Supplier<List<Object>> listed = () -> node
                .database()
                .query("select kind from flow_attention where flow_run_id >= ? order by flow_run_id", holding)
                .stream()
                .map(row -> row.get("kind"))
                .toList();

        assertThat(listed.get()).containsExactly("holding", "approval", "backfill", "backfill");
        assertThat(api.get("runs/" + holding).json().getString("message")).contains("Later runs wait");

        BROKEN.remove("02");
        flows.awaitState(flows.trigger(days, "businessDate: '2026-02-02'"), "succeeded");
        flows.order(ids.getLong(2), "cancel", "reason: not needed").expect(200);
        flows.order(asking, "approve", "step: a").expect(200);
        flows.order(holding, "cancel", "").expect(200);
        ApiClient.await(listed::get, List::isEmpty);
    }

    @Test
    void aStepThatHasNotStartedSaysWhatItWaitsFor() {
        api.createGroup("empty");
        api.createJob("empty", "nowhere", "handler: echo");
        long flow = flows.create("stuck", "steps: [{name: a, job: empty/nowhere}]");
        long id = flows.trigger(flow, "");

        JsonObject step = awaitStep(
                id, "a", each -> String.valueOf(each.getString("waitingFor")).contains("executor"));

        assertThat(step.getString("state")).isEqualTo("waiting");
        assertThat(step.getString("startedAt")).isNull();
        assertThat(states(api.get("flow-runs?flow=" + flow).items().get(0))).isEqualTo("waiting");
    }

    /** Oldest first. */
    private static List<JsonObject> awaitEnded(long flow, int count) {
        return ApiClient.await(
                () -> api.get("flow-runs?flow=" + flow).items().stream()
                        .filter(run -> run.getString("endedAt") != null)
                        .sorted(Comparator.comparing(run -> run.getLong("id")))
                        .toList(),
                runs -> runs.size() >= count);
    }
}
