package io.carillon.platform.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.input.Phrase;
import io.carillon.platform.auth.Permission;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class BodiesTest {
    @Test
    void largeBodiesAreParsedOneAtATimeAndComeBackWhole(Vertx vertx) {
        AtomicInteger parsing = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Endpoint echo = Endpoint.post(
                        "/echo",
                        Permission.PUBLIC,
                        call -> call.body(bytes -> {
                            most.accumulateAndGet(parsing.incrementAndGet(), Math::max);
                            Response same = Response.ok(JsonText.read(bytes).raw());
                            parsing.decrementAndGet();
                            return same;
                        }))
                .withBody();
        int port = serve(vertx, List.of(echo));
        WebClient client =
                WebClient.wrap(vertx.createHttpClient(new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(8)));
        Buffer body =
                new JsonArray(IntStream.range(0, 60_000).mapToObj(i -> "结" + i).toList()).toBuffer();

        List<Future<HttpResponse<Buffer>>> replies = Stream.generate(
                        () -> client.post(port, "127.0.0.1", "/echo").sendBuffer(body))
                .limit(8)
                .toList();

        assertThat(replies).allMatch(reply -> reply.await().body().equals(body));
        assertThat(most).hasValue(1);
    }

    @Test
    void aPhraseAnywhereInAReplyFollowsAcceptLanguage(Vertx vertx) {
        Response reply =
                Response.ok(Map.of("items", List.of(Phrase.of("input.blank")))).withHeader("X-Kept", 1);
        int port =
                serve(vertx, List.of(Endpoint.get("/say", Permission.PUBLIC, call -> Future.succeededFuture(reply))));
        Map.of(
                        "zh-CN,zh;q=0.9",
                        "不能为空",
                        "fr, zh;q=0.5",
                        "不能为空",
                        "zh;q=0.4, en-GB;q=0.8",
                        "must not be blank",
                        "zh;q=0",
                        "must not be blank",
                        "*",
                        "must not be blank",
                        ";;q=x,",
                        "must not be blank")
                .forEach((accepted, text) -> assertThat(WebClient.create(vertx)
                                .get(port, "127.0.0.1", "/say")
                                .putHeader("Accept-Language", accepted)
                                .send()
                                .await()
                                .bodyAsString())
                        .as(accepted)
                        .isEqualTo("{\"items\":[\"" + text + "\"]}"));
    }

    @Test
    void anErrorAtAnyStageOfACallIsAnsweredWith500(Vertx vertx) {
        Map<String, Function<Call, Future<Response>>> stages = Map.of(
                "/handler", call -> overflow(),
                "/reader", call -> call.body(bytes -> overflow()),
                "/worker", call -> call.bodyOffLoop(bytes -> overflow()),
                "/later", call -> call.offLoop(() -> "").map(done -> overflow()),
                "/reply", call -> Future.<Response>succeededFuture(response -> overflow()));
        List<Endpoint> endpoints = stages.entrySet().stream()
                .map(stage -> Endpoint.post(stage.getKey(), Permission.PUBLIC, stage.getValue())
                        .withBody())
                .toList();
        int port = serve(vertx, endpoints);
        WebClient client = WebClient.create(vertx);

        assertThat(stages.keySet())
                .allSatisfy(path -> assertThat(client.post(port, "127.0.0.1", path)
                                .timeout(30_000)
                                .sendBuffer(Buffer.buffer("{}"))
                                .await()
                                .statusCode())
                        .isEqualTo(500));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    private static <T> T overflow() {
        throw new StackOverflowError("on purpose");
    }

    private static int serve(Vertx vertx, List<Endpoint> endpoints) {
        return vertx.createHttpServer()
                .requestHandler(new Routes(endpoints, List.of()).router(vertx, "", false))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }
}
