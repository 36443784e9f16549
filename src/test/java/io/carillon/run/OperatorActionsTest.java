package io.carillon.run;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Operators act at random on a sharded job with a child, and on a flow of sharded steps, while handlers fail at random.
 * Every call is sent twice at once. The seed fixes the choice of actions, though not how they interleave with the runs.
 * {@code -Dcarillon.seeds=200} tries more.
 */
class OperatorActionsTest {
    private static final int SHARDS = 3;
    private static final int ACTIONS = 70;
    private static final String EVER =
            "from: '2020-01-01T00:00:00Z', to: '2100-01-01T00:00:00Z', state: [failed, killed, cancelled]";
    private static final Set<String> LIVE = Set.of("scheduled", "waiting", "running", "stopping");
    /** The parameters of the jobs whose handlers no longer fail. */
    private static final Set<String> MENDED = ConcurrentHashMap.newKeySet();

    private static final ExecutorService CALLERS = Executors.newCachedThreadPool();

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor(
                "g",
                executor -> executor.blockingHandler("flaky", run -> {
                    SplittableRandom luck = new SplittableRandom(run.id());
                    Thread.sleep(luck.nextInt(40));
                    if (!MENDED.contains(run.jobParam()) && luck.nextInt(100) < 45) {
                        throw new RunFailure("unlucky");
                    }
                }));
    }

    @AfterAll
    static void stop() {
        CALLERS.shutdown();
        node.close();
    }

    @Test
    void noShardSucceedsTwiceUnaskedAndNothingFollowsEarly() {
        int seeds = Integer.getInteger("carillon.seeds", 3);
        for (int first = 1; first <= seeds; first += 3) {
            List<Operator> operators =
                    IntStream.range(first, first + 3).mapToObj(Operator::new).toList();
            operators.stream()
                    .map(operator -> CompletableFuture.runAsync(operator::actAtRandom, CALLERS))
                    .toList()
                    .forEach(CompletableFuture::join);
            api.post("cluster/release").expect(200);
            operators.forEach(Operator::mendAndCheck);
        }
    }

    private static final class Operator {
        private final String name;
        private final Random random;
        private final long child;
        private final long parent;
        private final long firstStep;
        private final long secondStep;
        private final long flow;
        /** By scheduled instant: how often a whole fire was asked for again. */
        private final Map<String, Integer> askedAgain = new HashMap<>();

        private final Set<Long> firstStepSkipped = new HashSet<>();
        private final List<Long> flowRuns = new ArrayList<>();
        private final int parentShards;
        private final int firstStepShards;
        private int triggers;

        Operator(int seed) {
            name = "seed" + seed;
            random = new Random(seed);
            child = api.createJob("g", name + "-child", "handler: echo");
            parentShards = seed % 3 == 0 ? 1 : SHARDS;
            parent = api.createJob("g", name, settings(parentShards) + ", children: [" + name + "-child]");
            firstStepShards = seed % 2 == 0 ? 1 : SHARDS;
            firstStep = api.createJob("g", name + "-a", settings(firstStepShards));
            secondStep = api.createJob("g", name + "-b", settings(SHARDS));
            flow = api.post(
                            "flows",
                            json(
                                    "group: g, name: %1$s, overlap: allow, steps: [{name: a, job: %1$s-a}, {name: b, job: %1$s-b, after: [a]}]"
                                            .formatted(name)))
                    .expect(201)
                    .id();
        }

        void actAtRandom() {
            trigger();
            for (int i = 0; i < ACTIONS; i++) {
                List<JsonObject> runs = api.runs("job=" + pick(List.of(parent, parent, firstStep, secondStep)));
                JsonObject run = runs.isEmpty() ? pick(api.runs("job=" + parent)) : pick(runs);
                String fire = "fires/" + run.getLong("fireId");
                String flowRun = "flow-runs/" + pick(flowRuns);
                switch (random.nextInt(14)) {
                    case 0 -> trigger();
                    case 1, 2, 3 ->
                        runs.stream()
                                .filter(each -> !LIVE.contains(each.getString("state")) && !succeeded(each))
                                .skip(random.nextInt(3))
                                .findFirst()
                                .ifPresent(each -> twice("runs/" + each.getLong("id") + "/rerun", ""));
                    case 4, 5 -> twice(fire + "/rerun", "onlyUnsuccessful: true");
                    case 6 -> twice("runs/rerun", EVER + ", job: " + parent);
                    case 7 -> {
                        if (run.getLong("jobId") == parent
                                && twice(fire + "/rerun", "idempotencyKey: " + name + "-" + i)) {
                            askedAgain.merge(run.getString("scheduledAt"), 1, Integer::sum);
                        }
                    }
                    case 8 ->
                        twice(
                                pick(List.of(fire, "runs/" + run.getLong("id"))) + "/kill",
                                "force: " + random.nextBoolean());
                    case 9, 10 -> twice(flowRun + "/resume", "");
                    case 11 -> skip(pick(flowRuns), pick(List.of("a", "b")));
                    case 12 ->
                        api.put(
                                        "jobs/" + parent,
                                        json("group: g, name: %1$s, children: [%1$s-child], ".formatted(name)
                                                + settings(parentShards)))
                                .expect(200);
                    default -> {
                        twice("cluster/hold", "");
                        twice("cluster/release", "");
                    }
                }
            }
        }

        void mendAndCheck() {
            MENDED.add(name);
            ApiClient.await(this::repairWhatIsLeft, done -> done);
            List<JsonObject> parents = api.runs("job=" + parent);
            assertNoneSucceededTwice(parents, askedAgain);
            for (JsonObject fire : fires(parents)
                    .filter(each -> !each.getJsonArray("repeatedBy").isEmpty())
                    .toList()) {
                long repeat = fire.getJsonArray("repeatedBy").getLong(0);
                assertThat(ApiReply.objects(fire.getJsonArray("runs")))
                        .as("%s: no repair of a fire that was repeated whole", name)
                        .allMatch(run -> run.getLong("id") < repeat);
            }
            List<JsonObject> children = api.runs("job=" + child);
            for (JsonObject each : children) {
                long source = each.getJsonObject("detail").getLong("sourceFireId");
                assertThat(shardsDoneBefore(each, parents.stream().filter(run -> run.getLong("fireId") == source)))
                        .as("%s: the parent of %s", name, each)
                        .isEqualTo(parentShards);
            }
            assertThat(children)
                    .as("%s: one child for each fire that succeeded", name)
                    .extracting(run -> run.getJsonObject("detail").getLong("sourceFireId"))
                    .containsExactlyInAnyOrderElementsOf(fires(parents)
                            .filter(fire -> succeeded(fire))
                            .map(fire -> fire.getLong("id"))
                            .toList());

            List<JsonObject> firsts = api.runs("job=" + firstStep);
            List<JsonObject> seconds = api.runs("job=" + secondStep);
            assertNoneSucceededTwice(firsts, Map.of());
            assertNoneSucceededTwice(seconds, Map.of());
            for (JsonObject each : seconds) {
                Long flowRun = flowRunOf(each);
                if (!firstStepSkipped.contains(flowRun)) {
                    assertThat(shardsDoneBefore(each, firsts.stream().filter(run -> flowRun.equals(flowRunOf(run)))))
                            .as("%s: the step before %s", name, each)
                            .isEqualTo(firstStepShards);
                }
            }
            assertThat(api.get("jobs/" + parent)
                            .json()
                            .getJsonObject("lastResult")
                            .getString("state"))
                    .as(name)
                    .isEqualTo("succeeded");
        }

        /** Gives whether nothing was left: every fire has succeeded or been repeated, and every flow run has succeeded. */
        private boolean repairWhatIsLeft() {
            List<JsonObject> fires = fires(api.runs("job=" + parent))
                    .filter(fire -> LIVE.contains(fire.getString("state"))
                            || (!succeeded(fire)
                                    && fire.getJsonArray("repeatedBy").isEmpty()))
                    .toList();
            fires.forEach(fire -> twice("fires/" + fire.getLong("id") + "/rerun", "onlyUnsuccessful: true"));
            List<Long> open = flowRuns.stream()
                    .filter(id -> !succeeded(api.get("flow-runs/" + id).json()))
                    .toList();
            open.forEach(id -> twice("flow-runs/" + id + "/resume", ""));
            return fires.isEmpty() && open.isEmpty();
        }

        private void trigger() {
            String day = LocalDate.of(2021, 1, 1).plusDays(triggers++).toString();
            twice("jobs/" + parent + "/trigger", "at: '%1$sT00:00:00Z', idempotencyKey: '%1$s'".formatted(day));
            flowRuns.add(api.post("flows/" + flow + "/trigger", json("businessDate: '" + day + "'"))
                    .expect(202)
                    .json()
                    .getLong("flowRunId"));
        }

        private void skip(long flowRun, String step) {
            if (twice("flow-runs/" + flowRun + "/skip", "reason: by hand, step: " + step) && step.equals("a")) {
                firstStepSkipped.add(flowRun);
            }
        }

        private String settings(int shards) {
            return "handler: flaky, param: %s, shards: %d, overlap: %s, retry: {max: %d, backoff: 0s}"
                    .formatted(name, shards, pick(List.of("allow", "queue")), random.nextInt(2));
        }

        private void assertNoneSucceededTwice(List<JsonObject> runs, Map<String, Integer> allowed) {
            runs.stream()
                    .filter(OperatorActionsTest::succeeded)
                    .collect(Collectors.groupingBy(run -> List.of(
                            run.getString("scheduledAt"),
                            Objects.toString(flowRunOf(run)),
                            run.getString("shardIndex"))))
                    .values()
                    .forEach(same -> assertThat(same)
                            .as(name)
                            .hasSizeLessThanOrEqualTo(
                                    1 + allowed.getOrDefault(same.get(0).getString("scheduledAt"), 0)));
        }

        /** Draws one number whatever the list holds, so that the choices that follow depend on the seed alone. */
        private <T> T pick(List<T> items) {
            return items.get((int) (random.nextDouble() * items.size()));
        }
    }

    /** Gives whether either call was taken. The only refusal that may come is 409. */
    private static boolean twice(String path, String body) {
        CompletableFuture<ApiReply> other = CompletableFuture.supplyAsync(() -> api.post(path, json(body)), CALLERS);
        List<ApiReply> replies = List.of(api.post(path, json(body)), other.join());
        replies.forEach(reply ->
                assertThat(reply.status()).as("%s: %s", path, reply.text()).isIn(200, 202, 409));
        return replies.stream().anyMatch(reply -> reply.status() != 409);
    }

    /** Ids rise with time, so a run with a lower id was made earlier. */
    private static long shardsDoneBefore(JsonObject later, Stream<JsonObject> runs) {
        return runs.filter(run -> succeeded(run) && run.getLong("id") < later.getLong("id"))
                .map(run -> run.getInteger("shardIndex"))
                .distinct()
                .count();
    }

    private static Stream<JsonObject> fires(List<JsonObject> runs) {
        return runs.stream()
                .map(run -> run.getLong("fireId"))
                .distinct()
                .map(id -> api.get("fires/" + id).json());
    }

    private static Long flowRunOf(JsonObject run) {
        return run.getJsonObject("detail").getLong("flowRunId");
    }

    private static boolean succeeded(JsonObject runOrFire) {
        return runOrFire.getString("state").equals("succeeded");
    }
}
