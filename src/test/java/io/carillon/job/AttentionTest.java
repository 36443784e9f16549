package io.carillon.job;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** "All is well" must be true: what waits for a person is listed until somebody has dealt with it. */
class AttentionTest {
    private static final Set<String> BROKEN = ConcurrentHashMap.newKeySet();

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor(
                "g",
                executor -> executor.blockingHandler("post", run -> {
                    if (BROKEN.contains(run.jobParam())
                            || BROKEN.contains(run.scheduledAt().toString())) {
                        throw new RunFailure("No input");
                    }
                }));
        api.createGroup("unused");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void anOrderedFlowThatHasFailedIsListedUntilItsStepIsRerun() {
        BROKEN.add("ledger");
        long job = api.createJob("g", "ledger", "handler: post, param: ledger, shards: 2");
        long run = trigger(flow("ordered", "ordered: true, steps: [{name: a, job: ledger}]"));
        assertThat(await("holding", 1).get(0).getLong("flowRunId")).isEqualTo(run);
        assertThat(api.get("runs/" + run).json().getString("message"))
                .doesNotContain("executor")
                .contains("Later runs wait");
        assertThat(api.get("flows?state=failing").items())
                .anyMatch(flow -> flow.getString("name").equals("ordered")
                        && flow.getJsonObject("lastResult").getString("state").equals("failed"));
        BROKEN.remove("ledger");
        JsonObject failing = listed("failing").stream()
                .filter(item -> item.getLong("jobId") == job)
                .findFirst()
                .orElseThrow();
        long fire = api.get("runs/" + failing.getLong("runId")).json().getLong("fireId");
        api.post("fires/" + fire + "/rerun", json("onlyUnsuccessful: true")).expect(202);
        api.post("flow-runs/" + run + "/resume");
        api.awaitFire(run, "succeeded");
        assertThat(api.runs("state=succeeded&job=" + job)).hasSize(2);
        assertThat(listed("holding")).isEmpty();
    }

    @Test
    void aStepThatAwaitsApprovalIsListed() {
        long run = trigger(flow("signed", "steps: [{name: sign, approval: true}]"));
        assertThat(await("approvals", 1).get(0).getLong("flowRunId")).isEqualTo(run);
        api.post("flow-runs/" + run + "/approve", json("step: sign")).expect(200);
        await("approvals", 0);
    }

    @Test
    void aFailedDayOfABackfillOutlastsTheSuccessOfLaterDays() {
        BROKEN.add("2021-01-02T02:00:00Z");
        String schedule = "enabled: false, schedule: {cron: '0 2 * * *'}";
        long job = api.createJob("g", "daily", "handler: post, " + schedule);
        long step = api.createJob("g", "step", "handler: post");
        long flow = flow("daily", "steps: [{name: a, job: step}], " + schedule);
        JsonObject days = json("from: '2021-01-01', to: '2021-01-03'");
        api.post("jobs/" + job + "/backfill", days).expect(202);
        api.post("flows/" + flow + "/backfill", days).expect(202);
        Stream.of(job, step, flow).forEach(id -> api.awaitRuns("state=succeeded&job=" + id, 2));
        assertThat(listed("failing")).noneMatch(item -> item.getLong("jobId") == job);

        Map<String, JsonObject> byKind = await("backfills", 2).stream()
                .collect(Collectors.toMap(item -> item.getString("jobKind"), item -> item));
        long again = api.post("runs/" + byKind.get("job").getLong("runId") + "/rerun")
                .json()
                .getLong("fireId");
        api.awaitFire(again, "failed");
        assertThat(listed("backfills"))
                .extracting(item -> item.getLong("runId"))
                .contains(again);
        BROKEN.remove("2021-01-02T02:00:00Z");
        api.post("runs/" + again + "/rerun").expect(202);
        api.post("flow-runs/" + byKind.get("flow").getLong("flowRunId") + "/resume")
                .expect(200);
        await("backfills", 0);
    }

    @Test
    void onlyAGroupWithEnabledJobsIsListedForHavingNoExecutor() {
        api.createGroup("empty");
        api.createJob("empty", "a", "handler: h");
        assertThat(api.get("overview/attention").json().getJsonArray("groupsWithoutExecutor"))
                .containsExactly("empty");
    }

    @Test
    void aDeletedJobIsNoLongerFailing() {
        long job = api.createJob("g", "doomed", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");
        assertThat(listed("failing")).anyMatch(item -> item.getLong("jobId") == job);
        api.delete("jobs/" + job).expect(204);
        assertThat(listed("failing")).noneMatch(item -> item.getLong("jobId") == job);
    }

    private static long flow(String name, String settings) {
        return api.post("flows", json("group: g, name: " + name + ", " + settings))
                .expect(201)
                .id();
    }

    private static long trigger(long flow) {
        return api.post("flows/" + flow + "/trigger").expect(202).json().getLong("flowRunId");
    }

    private static List<JsonObject> listed(String kind) {
        return ApiReply.objects(api.get("overview/attention")
                .expect(200)
                .json()
                .getJsonObject(kind)
                .getJsonArray("items"));
    }

    private static List<JsonObject> await(String kind, int count) {
        return ApiClient.await(() -> listed(kind), items -> items.size() == count);
    }
}
