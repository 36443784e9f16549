package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Speaks the executor protocol, never runs anything, and misbehaves on request. */
final class ScriptedExecutor implements AutoCloseable {
    enum Conduct {
        ACCEPT,
        /** Takes the runs, and hangs up without a reply. */
        ACCEPT_AND_HANG_UP,
        /** Hangs up without having taken them. */
        DROP,
        NEVER_ANSWER,
        /** Accepts, after 600 ms. */
        DAWDLE
    }

    final List<RunRequest> accepted = new CopyOnWriteArrayList<>();
    final List<RunRef> recalled = new CopyOnWriteArrayList<>();
    final Set<String> addressees = ConcurrentHashMap.newKeySet();
    volatile List<String> features = List.of(Wire.BATCH_FEATURE);
    volatile Conduct conduct = Conduct.ACCEPT;

    volatile int largestBody = Integer.MAX_VALUE;
    private final ApiClient scheduler;
    private final String group;
    private final HttpServer server;
    private volatile String instance;

    ScriptedExecutor(TestNode node, String group, String token) {
        this.group = group;
        scheduler = node.api(null).withHeader(Wire.TOKEN_HEADER, token).withHeader(Wire.GROUP_HEADER, group);
        server = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    if (body.length() > largestBody) {
                        request.response().setStatusCode(413).end();
                    } else {
                        answer(request, body.toJsonObject());
                    }
                }))
                .listen(0, "127.0.0.1")
                .await();
        restart();
    }

    String address() {
        return "http://127.0.0.1:" + server.actualPort() + "/";
    }

    /** Registers as a new instance on the same address. */
    Reply restart() {
        instance = UUID.randomUUID().toString();
        return call(Wire.REGISTRY, registration().toJson());
    }

    /** A beat of the present instance, to be delivered later. */
    Runnable delayedBeat() {
        JsonObject beat = registration().toJson();
        return () -> call(Wire.REGISTRY, beat);
    }

    void report(long runId, RunResult.State state, String message) {
        assertThat(call(
                                Wire.REPORT,
                                new Report(
                                                List.of(new RunResult(runId, state, message, 0, 0, null)),
                                                List.of(),
                                                List.of())
                                        .toJson())
                        .isOk())
                .isTrue();
    }

    @Override
    public void close() {
        server.close().await();
    }

    private Reply call(String path, JsonObject body) {
        return Reply.fromJson(scheduler.post(path, body).expect(200).json());
    }

    private Registration registration() {
        return new Registration(group, address(), instance, features, List.of(), List.of(), false, false);
    }

    private void answer(HttpServerRequest request, JsonObject body) {
        JsonObject fields = registration().toJson();
        Conduct now = conduct;
        if (now == Conduct.NEVER_ANSWER) {
            return;
        }
        if (request.path().equals(Wire.RUNS)) {
            addressees.add(body.getString("instance"));
            accepted.addAll(
                    now == Conduct.DROP ? List.of() : RunBatch.fromJson(body).runs());
            if (now == Conduct.DAWDLE) {
                Vertx.currentContext()
                        .owner()
                        .setTimer(
                                600,
                                id -> request.response().end(Reply.ok().toJson().toBuffer()));
                return;
            }
            if (now != Conduct.ACCEPT) {
                conduct = Conduct.ACCEPT;
                request.connection().close();
                return;
            }
        } else if (request.path().equals(Wire.RECALL)) {
            List<RunRef> asked = Recall.fromJson(body).runs();
            recalled.addAll(asked);
            fields = new RecallReply(asked.stream()
                            .map(RunRef::id)
                            .filter(id -> accepted.stream().noneMatch(run -> run.id() == id))
                            .toList())
                    .toJson();
        }
        request.response().end(Reply.ok(fields).toJson().toBuffer());
    }
}
