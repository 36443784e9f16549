package io.carillon.client;

import static io.carillon.testing.ApiClient.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.carillon.testing.FreePort;
import io.carillon.testing.TestNode;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CarillonClientTest {
    private static TestNode node;
    private static CarillonClient client;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        node.executor("shop");
        client = new CarillonClient(node.url(), TestNode.ADMIN_TOKEN);
    }

    @AfterAll
    static void stop() {
        client.close();
        node.close();
    }

    @Test
    void aJobIsAppliedTriggeredAndPausedByName() {
        Map<String, Object> file = Map.of(
                "jobs",
                List.of(job("结算 a/b+c", "echo")),
                "flows",
                List.of(Map.of(
                        "group",
                        "shop",
                        "name",
                        "day",
                        "steps",
                        List.of(Map.of("name", "one", "job", "shop/结算 a/b+c")))));
        assertThat(client.apply(file, "code:shop").changes())
                .containsExactly("create job shop/结算 a/b+c", "create flow shop/day");

        long fire = client.trigger("shop/结算 a/b+c", TriggerRequest.NOW.withParam("hello"));
        assertThat(client.awaitFire(fire, PATIENCE)).isEqualTo(new FireStatus(fire, "succeeded", "hello"));
        assertThat(client.async()
                        .triggerFlow("day", TriggerRequest.NOW)
                        .thenCompose(run -> client.async().awaitFlowRun(run, PATIENCE))
                        .join()
                        .succeeded())
                .isTrue();
        long later = client.trigger(
                "shop/结算 a/b+c", TriggerRequest.NOW.withAt(Instant.now().plusSeconds(3600)));
        assertThat(client.awaitFire(later, Duration.ofMillis(30)).hasEnded()).isFalse();

        client.pause("shop/结算 a/b+c");
        assertThat(client.apply(file, "code:shop").unchanged()).isEqualTo(2);
        assertThat(client.call(ApiRequest.get("jobs/" + client.jobId("shop/结算 a/b+c"))))
                .containsEntry("enabled", false)
                .containsEntry("source", "code:shop");
    }

    @Test
    void aDeadNodeAndALostReplyCostNoSecondFire() {
        long job = node.api().createJob("shop", "once", "handler: echo");
        try (LossyProxy proxy = new LossyProxy(node);
                CarillonClient roaming = new CarillonClient(
                        "http://127.0.0.1:" + FreePort.find() + ", " + proxy.url() + "," + node.url(),
                        TestNode.ADMIN_TOKEN)) {
            long fire = roaming.trigger("shop/once", TriggerRequest.NOW);

            assertThat(proxy.lost).hasPositiveValue();
            assertThat(roaming.awaitFire(fire, PATIENCE).succeeded()).isTrue();
            assertThat(node.api().runs("job=" + job)).hasSize(1);
        }
    }

    @Test
    void aChangeThatIsNotSafeToRepeatIsSentOnceAndLeftInDoubt() {
        try (LossyProxy proxy = new LossyProxy(node);
                CarillonClient roaming = new CarillonClient(proxy.url() + "," + node.url(), TestNode.ADMIN_TOKEN)) {
            CarillonException failure =
                    failure(() -> roaming.call(ApiRequest.change("POST", "groups", Map.of("name", "doubt"))));

            assertThat(failure.isInDoubt()).isTrue();
            assertThat(failure.isRefusal()).isFalse();
            assertThat(proxy.lost).hasValue(1);
        }
    }

    @Test
    void tasksThatAreTooLargeTogetherForAProxyGoInSmallerRequests() {
        HttpServer strict = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    boolean fits = body.length() < 3000;
                    JsonArray items = body.toJsonArray();
                    items.forEach(item -> ((JsonObject) item).put("state", "pending"));
                    request.response()
                            .setStatusCode(fits ? 200 : 413)
                            .end(fits ? JsonObject.of("items", items).encode() : "");
                }))
                .listen(0, "127.0.0.1")
                .await();
        try (CarillonClient behind = new CarillonClient("http://127.0.0.1:" + strict.actualPort(), "t")) {
            List<CompletableFuture<String>> answers = IntStream.range(0, 200)
                    .mapToObj(i -> behind.async()
                            .schedule(
                                    "7",
                                    TaskRequest.at("k" + i, Instant.EPOCH).withParam("x".repeat(i == 99 ? 3000 : 500)))
                            .handle((task, failure) ->
                                    task != null ? task.key() : "HTTP " + ((CarillonException) failure).status()))
                    .toList();

            assertThat(answers.stream().map(CompletableFuture::join))
                    .containsExactlyElementsOf(IntStream.range(0, 200)
                            .mapToObj(i -> i == 99 ? "HTTP 413" : "k" + i)
                            .toList());
        } finally {
            strict.close().await();
        }
    }

    @Test
    void refusalsDifferFromAnAbsentNode() {
        CarillonException refused = failure(() -> client.apply(Map.of("jobs", List.of(job("bad", " "))), null));
        assertThat(List.of(refused.status(), refused.field(), refused.isRefusal(), refused.isInDoubt()))
                .containsExactly(400, "jobs[0].handler", true, false);
        assertThat(failure(() -> client.pause("shop/none")).status()).isEqualTo(404);
        try (CarillonClient stranger = new CarillonClient(node.url(), "wrong");
                CarillonClient alone = new CarillonClient(ClientOptions.of("http://127.0.0.1:" + FreePort.find(), "t")
                        .withPatience(Duration.ofMillis(100)))) {
            assertThat(failure(() -> stranger.fire(1)).status()).isEqualTo(401);
            CarillonException away = failure(() -> alone.trigger("7", TriggerRequest.NOW));
            assertThat(List.of(away.status(), away.isInDoubt())).containsExactly(0, false);
        }
    }

    @Test
    void aJobThatWasMadeAnewIsFoundAgain() {
        long first = node.api().createJob("shop", "anew", "handler: echo");
        client.pause("shop/anew");
        node.api().delete("jobs/" + first).expect(204);
        long second = node.api().createJob("shop", "anew", "handler: echo");

        client.pause("shop/anew");
        assertThat(node.api().get("jobs/" + second).json().getBoolean("enabled"))
                .isFalse();
    }

    @Test
    void instancesThatStartTogetherCreateAJobOnce() {
        Map<String, Object> file = Map.of("jobs", List.of(job("together", "echo")));
        assertThat(Stream.generate(() -> client.async().apply(file, "code:shop")).limit(4).toList().stream()
                        .mapToInt(applied -> applied.join().created())
                        .sum())
                .isEqualTo(1);
    }

    private static Map<String, Object> job(String name, String handler) {
        return Map.of("group", "shop", "name", name, "handler", handler);
    }

    private static CarillonException failure(Runnable call) {
        return catchThrowableOfType(CarillonException.class, call::run);
    }
}
