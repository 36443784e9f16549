package io.carillon.flow;

import static io.carillon.flow.FlowApi.states;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.platform.host.FreePort;
import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndOfDayIT {
    private static final String TOKEN = "end-of-day-admin-token";
    private static final String STEPS = """
            steps: [{name: cut-off, job: cut-off}, {name: interest, job: interest, after: cut-off}, {name: fees, job: fees, after: cut-off},
                    {name: ledger, job: ledger, after: [interest, fees], param: %s}, {name: date-change, job: date-change, after: ledger}]""";

    private final Vertx vertx = Vertx.vertx();
    private final TestDatabase database = TestDatabase.create();
    private final int port = FreePort.find();
    private final ApiClient api = new ApiClient("http://127.0.0.1:" + port, TOKEN);
    private final FlowApi flows = new FlowApi(api, "bank");
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final AtomicBoolean broken = new AtomicBoolean(true);
    private final Promise<Void> pastMidnight = Promise.promise();

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        vertx.close().await();
        database.close();
    }

    @Test
    void aShardThatFailsAfterMidnightIsResumedAloneAfterACrashAndAnEdit() {
        long flow;
        List<JsonObject> days;
        String settings;
        LocalDate day;
        try (CarillonProcess node = startNode()) {
            startExecutor();
            for (String job : List.of("cut-off", "interest", "fees", "ledger", "date-change")) {
                api.createJob(
                        "bank",
                        job,
                        "handler: " + (job.equals("interest") ? "interest, shards: 3" : "work") + ", param: " + job);
            }
            // A zone in which midnight falls between the schedule's two instants.
            Instant midnight = Instant.now().plusSeconds(5).truncatedTo(ChronoUnit.SECONDS);
            ZoneOffset zone = ZoneOffset.ofTotalSeconds(
                    (int) Math.floorMod(43_200 - midnight.getEpochSecond(), 86_400L) - 43_200);
            day = LocalDate.ofInstant(midnight, zone).minusDays(1);
            settings = "ordered: true, schedule: {every: 1s, zone: '%s', start: '%s', end: '%s'}, "
                    .formatted(zone, midnight.minusSeconds(1), midnight);
            flow = flows.create("end-of-day", settings + STEPS.formatted("ledger"));

            days = ApiClient.await(() -> api.get("flow-runs?flow=" + flow).items(), runs -> runs.size() == 2);
            pastMidnight.complete();
            JsonObject failed = flows.awaitState(days.get(1).getLong("id"), "failed");
            assertThat(states(failed)).isEqualTo("succeeded failed succeeded blocked blocked");
            node.kill();
        }
        long first = days.get(1).getLong("id");
        long second = days.get(0).getLong("id");
        try (CarillonProcess node = startNode()) {
            api.put("flows/" + flow, json("group: bank, name: end-of-day, " + settings + STEPS.formatted("new-ledger")))
                    .expect(200);
            api.awaitFire(api.trigger(api.createJob("bank", "probe", "handler: probe")), "succeeded");
            assertThat(flows.get(second).getString("state")).isEqualTo("waiting");
            assertThat(calls)
                    .containsExactlyInAnyOrderElementsOf(
                            on(day, "cut-off 0", "interest 0", "interest 1", "interest 2", "fees 0"));

            calls.clear();
            broken.set(false);
            flows.order(first, "resume", "").expect(200);
            flows.awaitState(second, "succeeded");
            assertThat(flows.get(first).getString("state")).isEqualTo("succeeded");
            assertThat(calls.subList(0, 3)).isEqualTo(on(day, "interest 1", "ledger 0", "date-change 0"));
            assertThat(calls.subList(3, calls.size()))
                    .containsExactlyInAnyOrderElementsOf(on(
                            day.plusDays(1),
                            "cut-off 0",
                            "interest 0",
                            "interest 1",
                            "interest 2",
                            "fees 0",
                            "new-ledger 0",
                            "date-change 0"));
            assertThat(node.output()).doesNotContain("ERROR");
        }
    }

    private CarillonProcess startNode() {
        CarillonProcess node = CarillonProcess.command(
                        "server",
                        "--port",
                        "" + port,
                        "--database",
                        database.url(),
                        "--data-dir",
                        directory.resolve("node").toString())
                .env("CARILLON_ADMIN_TOKEN", TOKEN)
                .start();
        node.awaitUrl();
        ApiClient.await(() -> api.get("/health/ready").status(), status -> status == 200);
        return node;
    }

    private void startExecutor() {
        ExecutorOptions options = new ExecutorOptions()
                .scheduler("http://127.0.0.1:" + port)
                .group("bank")
                .token(api.createGroup("bank"))
                .ip("127.0.0.1")
                .port(0)
                .dataDir(directory.resolve("executor"))
                .drainTimeout(Duration.ofSeconds(1));
        vertx.deployVerticle(new ExecutorVerticle(options)
                        .handler("work", this::work)
                        .handler("probe", run -> Future.succeededFuture())
                        .handler(
                                "interest",
                                run -> work(run)
                                        .compose(noted -> pastMidnight.future())
                                        .compose(late -> broken.get() && run.shardIndex() == 1
                                                ? Future.failedFuture("no rates")
                                                : Future.succeededFuture())))
                .await();
    }

    private Future<Void> work(RunContext run) {
        calls.add(run.businessDate() + " " + run.jobParam() + " " + run.shardIndex());
        return Future.succeededFuture();
    }

    private static List<String> on(LocalDate day, String... calls) {
        return Stream.of(calls).map(call -> day + " " + call).toList();
    }
}
