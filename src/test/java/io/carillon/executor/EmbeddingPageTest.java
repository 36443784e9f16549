package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.impl.Settings;
import io.carillon.protocol.LogPage;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.vertx.core.Future;
import io.vertx.core.Timer;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.client.WebClient;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the examples of docs/embedding.md and docs/executors.md, so that they compile. */
class EmbeddingPageTest {
    @Test
    void everyExampleOnThePageIsInThisFile() throws IOException {
        String source = Files.readString(Path.of("src/test/java/io/carillon/executor/EmbeddingPageTest.java"));

        assertThat(Stream.concat(
                        blocks("docs/embedding.md", "java").stream(), blocks("docs/executors.md", "java").stream()))
                .hasSize(5)
                .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example));
    }

    @Test
    void everyOptionIsOnThePageAndHasAMethod() throws IOException {
        String page = Files.readString(Path.of("docs/executors.md"));

        assertThat(Settings.KEYS).allSatisfy(key -> {
            assertThat(page).contains("`" + key + "`");
            assertThat(ExecutorOptions.class).hasPublicMethods(key);
        });
    }

    @Test
    void theProtocolPagesMessagesAreReadAsItSays() throws IOException {
        List<JsonObject> messages =
                blocks("docs/protocol.md", "json").stream().map(JsonObject::new).toList();

        assertThat(Registration.fromJson(messages.get(0)).batches()).isTrue();
        assertThat(Report.fromJson(messages.get(1)).updates().get(0).progress()).isEqualTo(40);
        assertThat(RunBatch.fromJson(messages.get(2)).runs().get(0).fireId()).isEqualTo(41);
        assertThat(RunBatchReply.fromJson(messages.get(3)).refused().get(0).why())
                .isEqualTo(RunBatchReply.Why.FULL);
        assertThat(RunRequest.fromJson(messages.get(2)
                                .getJsonArray("runs")
                                .getJsonObject(0)
                                .mergeIn(messages.get(4)))
                        .secretsAt())
                .containsExactly(18);
        assertThat(LogPage.fromJson(messages.get(5)).nextOffset()).isEqualTo(8);
    }

    @Test
    void aBlockingHandlerCanBeTestedAlone() {
        BlockingHandler settle = run -> run.result("settled " + run.jobParam() + " for " + run.businessDate());
        TestRun.Result result = new TestRun()
                .jobParam("north")
                .flow("eod", LocalDate.of(2027, 1, 31))
                .callBlocking(settle);
        assertThat(result.message()).isEqualTo("settled north for 2027-01-31");
    }

    @Test
    void anAsynchronousHandlerCanBeCancelledInATest() {
        TestRun test = new TestRun().shard(1, 4);
        Future<TestRun.Result> result = test.call(run -> Future.future(end -> {
            run.log("shard {}", run.shardIndex());
            run.progress(30);
            run.onCancel(end::complete);
        }));

        test.cancel();

        assertThat(result.await()).isEqualTo(new TestRun.Result(false, "Killed", List.of("shard 1"), 30));
    }

    void inVertx(Vertx vertx, WebClient client, String token) {
        var config = new JsonObject()
                .put("scheduler", "http://127.0.0.1:8080")
                .put("group", "billing")
                .put("token", token)
                .put("port", 9999)
                .put("dataDir", "/var/lib/billing/carillon");
        vertx.deployVerticle(new ExecutorVerticle(config)
                .handler("ping", run -> client.get("/ping").send())
                .blockingHandler("settle", run -> {
                    run.log("shard {} of {}", run.shardIndex(), run.shardTotal());
                    settle(run.jobParam(), run.flowParam(), run.businessDate());
                }));
    }

    void onARouter(Vertx vertx, Router router, String url, String token) {
        var options = new ExecutorOptions()
                .scheduler(url)
                .group("billing")
                .token(token)
                .port(8888);
        vertx.deployVerticle(new ExecutorVerticle(options).mountOn(router, "/carillon"));
    }

    void withoutVertx(String url, String token, HttpClient http, HttpRequest request) {
        var options = new ExecutorOptions().scheduler(url).group("billing").token(token);
        var executor = StandaloneExecutor.builder(options)
                .blockingHandler("report", run -> run.result("42 rows"))
                .handler(
                        "ping",
                        run -> http.sendAsync(request, BodyHandlers.ofString()).thenApply(HttpResponse::body))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(executor::close));
    }

    void cancelling(Vertx vertx, ExecutorVerticle executor) {
        executor.handler("wait", run -> {
            Timer timer = vertx.timer(60_000);
            run.onCancel(timer::cancel);
            return timer;
        });
    }

    private void settle(String param, String flowParam, LocalDate businessDate) {}

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
