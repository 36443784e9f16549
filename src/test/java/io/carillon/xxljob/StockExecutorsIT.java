package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.StockExecutor;
import io.carillon.testing.StockJars;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The released xxl-job-core jars as executors. Each version registers in a group of its own, and the group {@code mixed}
 * lists them all beside one of our executors. As in an XXL-JOB installation, all groups share one token.
 */
class StockExecutorsIT {
    private static final List<String> VERSIONS = StockJars.VERSIONS;
    private static final String TOKEN = "one-token-for-all";
    private static final String FOR_EVER = "600000";
    private static final Map<String, StockExecutor> STOCK = new LinkedHashMap<>();
    private static final List<String> MIXED = new ArrayList<>();

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        for (String version : VERSIONS) {
            api.post("groups", JsonObject.of("name", version, "token", TOKEN)).expect(201);
            String admin = node.url() + (version.startsWith("2") ? "/xxl-job-admin" : "/");
            STOCK.put(version, StockExecutor.launch(version, admin, version, TOKEN));
        }
        VERSIONS.forEach(version -> awaitExecutors(version, 1));
        api.post("groups", JsonObject.of("name", "mixed", "token", TOKEN)).expect(201);
        STOCK.values().forEach(executor -> MIXED.add(executor.address()));
        MIXED.add(node.executor("mixed", own -> own.blockingHandler("shard", run -> {}))
                .address());
        api.put("groups/mixed", JsonObject.of("addresses", MIXED)).expect(200);
        awaitExecutors("mixed", MIXED.size());
    }

    @AfterAll
    static void stop() {
        STOCK.values().forEach(StockExecutor::close);
        node.close();
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void resultsAndLogsComeBack(String version) {
        long echo = fire(version, "handler: echo, param: '结算 <a>=\"1\"'");
        long fail = fire(version, "handler: fail, param: no ledger, retry: {max: 1, backoff: 10ms}");
        long missing = fire(version, "handler: nothing");
        long slow = fire(version, "handler: sleep, param: '600000', timeout: 1s");

        assertThat(api.awaitFire(echo, "succeeded").getString("message")).isEqualTo("结算 <a>=\"1\"");
        assertThat(api.get("runs/" + echo + "/log").text()).contains("] 结算 <a>=\"1\"");
        assertThat(runs(api.awaitFire(fail, "failed")))
                .hasSize(2)
                .allMatch(run -> run.getString("message").equals("no ledger"));
        assertThat(api.awaitFire(missing, "failed").getString("message")).contains("nothing");
        api.awaitFire(slow, "timed_out");
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aKillEndsOneRunAndSparesTheQueueBehindIt(String version) {
        long job = job(version, "handler: journal, overlapScope: executor");
        long first = started(version, job, FOR_EVER);
        long second = api.trigger(job, "param: '0'");

        api.post("runs/" + first + "/kill");

        api.awaitFire(first, "killed");
        api.awaitFire(second, "succeeded");
        assertThat(starts(version, first, second)).containsExactly(first, second);
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void overlapSkipsAndReplaces(String version) {
        long skipping = job(version, "handler: journal, overlap: skip, overlapScope: executor");
        long replacing = job(version, "handler: journal, overlap: replace, overlapScope: executor");
        long holder = started(version, skipping, FOR_EVER);
        long replaced = started(version, replacing, FOR_EVER);

        long skipped = api.trigger(skipping);
        long replacement = api.trigger(replacing);

        api.awaitFire(skipped, "skipped");
        api.awaitFire(replaced, "killed");
        api.awaitFire(replacement, "succeeded");
        assertThat(starts(version, holder, skipped)).containsExactly(holder);
        api.post("runs/" + holder + "/kill");
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aHandlerThatIgnoresInterruptsIsReplacedAndNotLost(String version) {
        long job = job(version, "handler: stubborn, overlap: replace, overlapScope: executor");
        long first = started(version, job, "");
        long second = started(version, job, "");

        assertThat(api.awaitFire(first, "killed").getString("message")).containsIgnoringCase("replaced");
        api.post("runs/" + second + "/kill");
        api.awaitFire(second, "killed");
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void shellGlueRunsAndAnEditTakesEffect(String version) {
        JsonObject shell = script(version, "shell", "echo \"said $1 $2/$3\"");
        long job = api.post("jobs", shell).expect(201).id();
        long fire = api.trigger(job);

        api.awaitFire(fire, "succeeded");
        assertThat(api.get("runs/" + fire + "/log").text()).contains("said x y 0/1");
        shell.getJsonObject("script").put("source", "exit 3");
        api.put("jobs/" + job, shell).expect(200);
        assertThat(api.awaitFire(api.trigger(job), "failed").getString("message"))
                .contains("3");
    }

    /** The Groovy that 2.2.0 ships cannot read Java 17's classes, and says so when it is given a run. */
    @Test
    void groovyGlueIsPassedThrough() {
        String source = """
                import com.xxl.job.core.context.XxlJobHelper
                class Glue extends com.xxl.job.core.handler.IJobHandler {
                    void execute() { XxlJobHelper.handleSuccess('got ' + XxlJobHelper.getJobParam()) }
                }
                """;
        for (String version : VERSIONS) {
            long fire = api.trigger(api.post("jobs", script(version, "groovy", source))
                    .expect(201)
                    .id());

            if (version.equals("2.2.0")) {
                assertThat(api.awaitFire(fire, "failed").getString("message"))
                        .contains("refused the run: startup failed");
            } else {
                assertThat(api.awaitFire(fire, "succeeded").getString("message"))
                        .isEqualTo("got x y");
            }
        }
    }

    @Test
    void aFlowRunsItsStepsAcrossVersions() {
        VERSIONS.forEach(version -> api.createJob(version, "step", "handler: journal, param: '50'"));
        long flow = api.post("flows", ApiClient.json("""
                        group: mixed, name: end of day, steps: [
                            {name: open, job: 2.2.0/step},
                            {name: loans, job: 2.3.1/step, after: [open]},
                            {name: cards, job: 2.4.2/step, after: [open]},
                            {name: fees, job: 3.1.1/step, after: [open]},
                            {name: close, job: 3.3.2/step, after: [loans, cards, fees]}]
                        """)).expect(201).id();

        long run = api.post("flows/" + flow + "/trigger").expect(202).json().getLong("flowRunId");

        ApiClient.await(() -> api.get("flow-runs/" + run).json().getString("state"), "succeeded"::equals);
        for (String middle : VERSIONS.subList(1, 4)) {
            assertThat(stepTimes(middle))
                    .hasSize(2)
                    .allSatisfy(at -> assertThat(at)
                            .isBetween(
                                    stepTimes("2.2.0").get(1),
                                    stepTimes("3.3.2").get(0)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "last", "round_robin", "random", "consistent_hash", "lfu", "lru", "failover"})
    void everyRouteWorksInAMixedGroup(String route) {
        long job = job("mixed", "handler: echo, route: " + route);

        List<String> used = IntStream.range(0, MIXED.size())
                .mapToObj(i -> executor(api.awaitFire(api.trigger(job), "succeeded")))
                .distinct()
                .toList();

        switch (route) {
            case "first", "failover" -> assertThat(used).containsExactly(MIXED.get(0));
            case "last" -> assertThat(used).containsExactly(MIXED.get(MIXED.size() - 1));
            case "round_robin", "lru" -> assertThat(used).hasSameElementsAs(MIXED);
            case "consistent_hash" -> assertThat(used).hasSize(1);
            default -> assertThat(used).isSubsetOf(MIXED);
        }
    }

    @Test
    void busyoverPassesOverTheExecutorThatRunsTheJob() {
        long job = job("mixed", "handler: journal, route: busyover, overlapScope: executor");
        long first = started(VERSIONS.get(0), job, FOR_EVER);

        assertThat(executor(api.awaitFire(api.trigger(job), "succeeded"))).isEqualTo(MIXED.get(1));
        api.post("runs/" + first + "/kill");
    }

    @Test
    void shardsAndBroadcastsSpreadOverAMixedGroup() {
        List<JsonObject> broadcast =
                runs(api.awaitFire(fire("mixed", "handler: shard, route: broadcast"), "succeeded"));
        List<JsonObject> shards = runs(api.awaitFire(fire("2.4.2", "handler: shard, shards: 3"), "succeeded"));

        assertThat(broadcast.stream().map(run -> run.getString("executor"))).containsExactlyInAnyOrderElementsOf(MIXED);
        assertThat(broadcast.stream().map(run -> run.getString("message"))).contains("0/6", "1/6", "2/6", "3/6", "4/6");
        assertThat(shards.stream().map(run -> run.getString("message"))).containsExactlyInAnyOrder("0/3", "1/3", "2/3");
    }

    @Test
    void aRestartUnderARunLosesItAndNeverRepeatsIt() {
        List<String> versions = List.of("2.2.0", "3.3.2");
        List<Long> fires = versions.stream()
                .map(version -> started(version, job(version, "handler: journal"), FOR_EVER))
                .toList();

        versions.forEach(version -> STOCK.get(version).kill());
        versions.parallelStream().forEach(version -> STOCK.get(version).restart());

        for (int i = 0; i < versions.size(); i++) {
            api.awaitFire(fires.get(i), "lost");
            api.awaitFire(fire(versions.get(i), "handler: echo"), "succeeded");
            assertThat(starts(versions.get(i), fires.get(i))).hasSize(1);
        }
        ApiClient.await(() -> api.get("groups/mixed").text(), group -> !group.contains("\"problem\":\""));
    }

    @Test
    void theStockTokenIsRefusedAndTheRefusalIsShown() {
        api.createGroup("weak");
        try (StockExecutor executor = StockExecutor.start("2.4.2", node.url(), "weak", "default_token")) {
            assertThat(ApiClient.await(
                            () -> api.get("refused-registrations").text(), text -> text.contains(executor.address())))
                    .contains("allowWeakToken");
        }
    }

    private static long job(String group, String settings) {
        return api.createJob(group, UUID.randomUUID().toString(), settings);
    }

    private static long fire(String group, String settings) {
        return api.trigger(job(group, settings));
    }

    private static long started(String version, long job, String param) {
        long fire = api.trigger(job, "param: '" + param + "'");
        ApiClient.await(() -> starts(version, fire), ids -> !ids.isEmpty());
        return fire;
    }

    private static List<Long> starts(String version, Long... runs) {
        return STOCK.get(version).journal().stream()
                .filter(StockExecutor.Entry::start)
                .map(StockExecutor.Entry::runId)
                .filter(List.of(runs)::contains)
                .toList();
    }

    private static List<Instant> stepTimes(String version) {
        return STOCK.get(version).journal().stream()
                .filter(entry -> entry.param().equals("50"))
                .map(StockExecutor.Entry::at)
                .toList();
    }

    private static JsonObject script(String group, String language, String source) {
        return JsonObject.of("group", group, "name", language, "param", "x y")
                .put("script", JsonObject.of("language", language, "source", source));
    }

    private static List<JsonObject> runs(JsonObject fire) {
        return ApiReply.objects(fire.getJsonArray("runs"));
    }

    private static String executor(JsonObject fire) {
        return runs(fire).get(0).getString("executor");
    }

    private static void awaitExecutors(String group, int count) {
        ApiClient.await(
                () -> api.get("groups/" + group)
                        .json()
                        .getJsonArray("executors")
                        .size(),
                size -> size == count);
    }
}
