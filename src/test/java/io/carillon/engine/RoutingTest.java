package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.ExecutorOptions;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends EngineCase {
    @ParameterizedTest
    @CsvSource({
        "first, 6:0",
        "last, 0:6",
        "failover, 6:0",
        "busyover, 6:0",
        "round_robin, 3:3",
        "lfu, 3:3",
        "lru, 3:3",
        "consistent_hash, 6:0|0:6",
        "random, .:."
    })
    void eachRouteSharesSixFiresOutInItsWay(String route, String shares) {
        long job = job("handler: note, route: " + route);
        IntStream.range(0, 6).forEach(fire -> awaitRun(api.trigger(job), "succeeded"));
        String seen = addresses.stream()
                .map(address -> String.valueOf(probe.of(job).stream()
                        .filter(start -> start.executor().equals(address))
                        .count()))
                .collect(Collectors.joining(":"));
        assertThat(seen).matches(shares);
    }

    @Test
    void busyoverPassesOverAnExecutorThatRunsTheJobAndWaitsIfAllDo() {
        long job = job("handler: gate, route: busyover, overlap: allow");
        long first = api.trigger(job);
        awaitRun(first, "running");
        long second = api.trigger(job);
        awaitRun(second, "running");
        long third = api.trigger(job);
        assertThat(awaitRun(third, "waiting").getString("message")).contains("busy");
        probe.open(second);
        assertThat(probe.await(job, 3))
                .extracting(Probe.Start::executor)
                .containsExactly(addresses.get(0), addresses.get(1), addresses.get(1));
        List.of(first, third).forEach(probe::open);
    }

    @Test
    void broadcastMakesOneShardOnEachExecutor() {
        long job = job("handler: note, route: broadcast");
        api.awaitFire(api.trigger(job), "succeeded");
        assertThat(probe.of(job))
                .extracting(start -> start.shard() + "/" + start.shards() + " " + start.executor())
                .containsExactlyInAnyOrder("0/2 " + addresses.get(0), "1/2 " + addresses.get(1));
    }

    @Test
    void aTriggerCanChooseItsExecutor() {
        long job = job("handler: note, route: first");
        assertThat(awaitRun(api.trigger(job, "executor: '" + addresses.get(1) + "'"), "succeeded")
                        .getString("executor"))
                .isEqualTo(addresses.get(1));
    }

    @Test
    void withNoExecutorARunWaitsForOneOrFailsSayingSo() {
        api.createGroup("late");
        long patient = api.trigger(job("late", "handler: echo"));
        long hasty = api.trigger(job("late", "handler: echo, executorWait: 500ms"));
        assertThat(awaitRun(hasty, "failed").getString("message"))
                .isEqualTo("The group late has no live executor. Gave up after 500ms");
        assertThat(awaitRun(patient, "waiting").getString("message")).contains("no live executor");
        node.executor("late");
        awaitRun(patient, "succeeded");
    }

    @Test
    void runsGoOnlyToExecutorsWithTheHandlerAndLabelsOrWaitSayingWhatIsMissing() {
        node.executor("mixed");
        long job = job("mixed", "handler: note, overlap: allow");
        long early = api.trigger(job);
        long picky = api.trigger(job("mixed", "handler: note, labels: {zone: east}, executorWait: 1m"));
        assertThat(awaitRun(early, "waiting").getString("message"))
                .isEqualTo("No live executor of the group mixed has the handler note");
        String able = node.executor("mixed", probe.handlers()).address();
        Stream.generate(() -> api.trigger(job)).limit(4).forEach(run -> awaitRun(run, "succeeded"));
        assertThat(probe.await(job, 5)).extracting(Probe.Start::executor).containsOnly(able);
        ApiClient.await(
                () -> awaitRun(picky, "waiting").getString("message"),
                message -> message.endsWith("has the labels zone=east"));
        String east = node.executor("mixed", options -> options.labels(Map.of("zone", "east")), probe.handlers())
                .address();
        assertThat(awaitRun(picky, "succeeded").getString("executor")).isEqualTo(east);
    }

    @Test
    void aQueuedRunNamesTheFireAheadOfIt() {
        long job = job("handler: gate");
        List<Long> runs = Stream.generate(() -> api.trigger(job)).limit(3).toList();
        assertThat(awaitRun(runs.get(2), "waiting").getString("message")).endsWith("fire " + runs.get(1));
        api.post("runs/" + runs.get(1) + "/kill");
        ApiClient.await(
                () -> awaitRun(runs.get(2), "waiting").getString("message"),
                message -> message.endsWith("fire " + runs.get(0)));
        runs.forEach(probe::open);
    }

    @Test
    void aBacklogIsBroadcastOnlyOnceTheOtherExecutorsHaveHadTimeToRegister() {
        api.createGroup("arriving");
        long job = job("arriving", "handler: note, route: broadcast");
        long fire = api.trigger(job);
        awaitRun(api.trigger(job("arriving", "handler: note, executorWait: 2s")), "failed");
        node.executor("arriving", probe.handlers());
        ApiClient.await(
                () -> awaitRun(fire, "waiting").getString("message"), message -> message.contains("coming back"));
        node.executor("arriving", probe.handlers());
        assertThat(runsOf(fire, "succeeded")).hasSize(2);
    }

    @Test
    void aBatchRefusedForItsSizeGoesInSmallerOnesAndOnlyARunThatIsTooLargeFails() {
        try (ScriptedExecutor executor = new ScriptedExecutor(node, "narrow", api.createGroup("narrow"))) {
            executor.largestBody = 20_000;
            long job = job("narrow", "handler: any, overlap: allow, shards: 40, param: " + "x".repeat(4000));
            long huge = api.trigger(job("narrow", "handler: any, param: " + "x".repeat(30_000)));
            api.trigger(job);
            ApiClient.await(executor.accepted::size, count -> count == 40);
            assertThat(executor.accepted).extracting(RunRequest::id).doesNotHaveDuplicates();
            assertThat(awaitRun(huge, "failed").getString("message")).contains("too large", "413");
        }
    }

    @Test
    void runsWrittenAheadFollowExecutorsThatJoinAndLeave() {
        TestNode.RunningExecutor old = node.executor("moving", probe.handlers());
        long job = job("moving", "handler: note, schedule: {every: 100ms}");
        probe.await(job, 2);
        String joined = node.executor("moving", probe.handlers()).address();
        Instant joinedAt = Instant.now();
        Probe.Start firstThere = ApiClient.await(
                        () -> probe.of(job).stream()
                                .filter(start -> start.executor().equals(joined))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(firstThere.scheduledAt())
                .as("an instant that was written ahead before the join")
                .isBefore(joinedAt.plusSeconds(4));
        old.close();
        probe.await(job, probe.of(job).size() + 5);
        pause(job);
        assertThat(api.runs("state=failed,lost,skipped&job=" + job)).isEmpty();
        assertThat(probe.of(job)).extracting(Probe.Start::scheduledAt).doesNotHaveDuplicates();
    }

    @Test
    void aFullExecutorSendsRunsElsewhereOrMakesThemWait() {
        Consumer<ExecutorOptions> tiny = options -> options.maxAsyncRuns(1).maxQueuedRuns(0);
        node.executor("tiny", tiny, probe.handlers());
        node.executor("tiny", tiny, probe.handlers());
        long job = job("tiny", "handler: gate, route: first, overlap: allow");
        List<Long> runs = Stream.generate(() -> api.trigger(job)).limit(3).toList();
        List<Probe.Start> two = probe.await(job, 2);
        assertThat(two).extracting(Probe.Start::executor).doesNotHaveDuplicates();
        api.awaitRuns("state=waiting&job=" + job, 1);
        runs.forEach(probe::open);
        runs.forEach(run -> awaitRun(run, "succeeded"));
        assertThat(probe.of(job)).hasSize(3);
    }

    @Test
    void onlyListedAddressesGetRunsOnceAGroupListsSome() {
        node.executor("listed", probe.handlers());
        String listed = node.executor("listed", probe.handlers()).address();
        api.put("groups/listed", ApiClient.json("addresses: ['" + listed + "']"))
                .expect(200);
        long job = job("listed", "handler: note, route: broadcast");
        List<JsonObject> shards =
                ApiClient.await(() -> runsOf(api.trigger(job), "succeeded"), runs -> runs.size() == 1);
        assertThat(shards.get(0).getString("executor")).isEqualTo(listed);
    }

    @Test
    void aListedAddressThatNeverRegistersIsProbedAndUsed() {
        String token = api.createGroup("manual");
        try (ScriptedExecutor executor = new ScriptedExecutor(node, "manual", token)) {
            node.database().execute("delete from executor where address = ?", executor.address());
            api.put("groups/manual", ApiClient.json("addresses: ['" + executor.address() + "']"))
                    .expect(200);
            ApiClient.await(
                    () -> api.get("groups/manual")
                            .json()
                            .getJsonArray("executors")
                            .size(),
                    count -> count == 1);
            long run = api.trigger(job("manual", "handler: any"));
            ApiClient.await(() -> executor.accepted, accepted -> accepted.size() == 1);
            executor.report(run, RunResult.State.SUCCEEDED, "done");
            awaitRun(run, "succeeded");
        }
    }
}
