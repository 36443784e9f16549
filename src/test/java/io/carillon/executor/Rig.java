package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.LogPage;
import io.carillon.protocol.LogRequest;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.WebClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real executor, a stand-in scheduler, and the calls from the one to the other. */
abstract class Rig {
    /** Rises with each send: an executor takes one of the same millisecond for a copy of a send that it refused. */
    private final AtomicLong sentAt = new AtomicLong();

    static final String TOKEN = "a-token-for-the-tests";
    static Vertx vertx;

    @TempDir
    Path dataDir;

    final CountDownLatch gate = new CountDownLatch(1);
    final Queue<Long> started = new ConcurrentLinkedQueue<>();
    final List<Future<?>> undeploying = new ArrayList<>();
    StandInScheduler scheduler;
    WebClient client;
    String address;
    String instance;
    private final Deque<String> deployments = new ArrayDeque<>();

    @BeforeAll
    static void startVertx() {
        vertx = Vertx.vertx();
    }

    @AfterAll
    static void stopVertx() {
        vertx.close().await();
    }

    @BeforeEach
    void startScheduler() {
        scheduler = new StandInScheduler(vertx, new HttpServerOptions());
        client = WebClient.create(vertx);
    }

    @AfterEach
    void stopExecutors() {
        gate.countDown();
        scheduler.mode = StandInScheduler.Mode.UP;
        deployments.forEach(id -> undeploying.add(vertx.undeploy(id)));
        Future.all(undeploying).await();
        client.close();
    }

    static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(60));
    }

    ExecutorOptions options() {
        return new ExecutorOptions()
                .scheduler(scheduler.url)
                .group("billing")
                .token(TOKEN)
                .port(0)
                .dataDir(dataDir);
    }

    /** Has the samples, {@code gated}, which waits for the gate, and {@code stubborn}, which also ignores interrupts. */
    ExecutorVerticle executor(ExecutorOptions options) {
        return SampleHandlers.addTo(new ExecutorVerticle(options))
                .blockingHandler("gated", run -> {
                    started.add(run.id());
                    gate.await();
                })
                .blockingHandler("stubborn", run -> {
                    started.add(run.id());
                    while (gate.getCount() > 0) {
                        try {
                            gate.await();
                        } catch (InterruptedException e) {
                            run.log("not stopping");
                        }
                    }
                });
    }

    void deploy(ExecutorOptions options) {
        deploy(executor(options));
    }

    void deploy(ExecutorVerticle executor) {
        deployments.push(vertx.deployVerticle(executor).await());
        address = executor.address();
        instance = Registration.fromBeat("billing", address, post(Wire.BEAT, TOKEN, Buffer.buffer()))
                .instance();
    }

    Future<Void> undeploy() {
        Future<Void> drained = vertx.undeploy(deployments.pop());
        undeploying.add(drained);
        return drained;
    }

    Reply post(String path, JsonObject body) {
        return post(path, TOKEN, body.toBuffer());
    }

    Reply post(String path, String token, Buffer body) {
        return Reply.fromJson(client.postAbs(Wire.url(address, path))
                .putHeader(Wire.TOKEN_HEADER, token)
                .sendBuffer(body)
                .await()
                .bodyAsJsonObject());
    }

    static JsonObject run(long id, String handler) {
        return new JsonObject()
                .put("id", id)
                .put("jobId", 7)
                .put("job", "settle")
                .put("handler", handler)
                .put("scheduledAt", 1_800_000_000_000L);
    }

    static JsonObject run(long id, String handler, String param) {
        return run(id, handler).put("param", param);
    }

    /** Gives the refusals. */
    Map<Long, RunBatchReply.Why> send(JsonObject... runs) {
        Reply reply = post(
                Wire.RUNS,
                new RunBatch(
                                instance,
                                sentAt.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis())),
                                Stream.of(runs).map(RunRequest::fromJson).toList())
                        .toJson());
        assertThat(reply.isOk()).as(reply.msg()).isTrue();
        return RunBatchReply.fromJson(reply.fields()).refused().stream()
                .collect(Collectors.toMap(RunBatchReply.Refusal::id, RunBatchReply.Refusal::why));
    }

    RunResult resultOf(JsonObject run) {
        assertThat(send(run)).isEmpty();
        return scheduler.result(run.getLong("id"));
    }

    void stop(long id) {
        assertThat(post(Wire.STOP, new Stop(instance, List.of(new Stop.Item(id, "Killed by an operator"))).toJson())
                        .isOk())
                .isTrue();
    }

    LogPage page(long id, long offset, int limit) {
        return LogPage.fromJson(post(Wire.LOG_PAGE, new LogRequest(id, 1_800_000_000_000L, offset, limit).toJson())
                .fields());
    }

    void awaitStart(long id) {
        eventually().until(() -> started.contains(id));
    }

    List<Path> files(String suffix) throws IOException {
        try (Stream<Path> all = Files.walk(dataDir)) {
            return all.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }
}
