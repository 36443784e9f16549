package io.carillon.executor;

import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.RunUpdate;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.Wire;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A scheduler node on loopback that records what executors tell it, and can be made to fail or freeze. */
final class StandInScheduler {
    enum Mode {
        UP,
        FAILING,
        FROZEN
    }

    final Queue<RunResult> results = new ConcurrentLinkedQueue<>();
    final List<RunUpdate> updates = new CopyOnWriteArrayList<>();
    final List<RunRef> returned = new CopyOnWriteArrayList<>();
    final List<Registration> registrations = new CopyOnWriteArrayList<>();
    final List<Registration> removals = new CopyOnWriteArrayList<>();
    final Queue<String> stored = new ConcurrentLinkedQueue<>();
    final AtomicInteger requests = new AtomicInteger();
    final AtomicInteger largestReport = new AtomicInteger();
    final String url;
    volatile Mode mode = Mode.UP;
    volatile String token = Rig.TOKEN;
    volatile int maxBody = Wire.MAX_BODY_BYTES;
    volatile boolean wantsWrappedCallbacks;

    StandInScheduler(Vertx vertx, HttpServerOptions options) {
        HttpServer server = vertx.createHttpServer(options)
                .requestHandler(request -> request.body().onSuccess(body -> answer(request, body)))
                .listen(0, "127.0.0.1")
                .await();
        url = (options.isSsl() ? "https" : "http") + "://127.0.0.1:" + server.actualPort() + "/prefix";
    }

    RunResult result(long id) {
        return Rig.eventually()
                .until(
                        () -> results.stream()
                                .filter(result -> result.id() == id)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private void answer(HttpServerRequest request, Buffer body) {
        requests.incrementAndGet();
        if (body.length() > maxBody) {
            request.response().setStatusCode(413).end("<html>too large</html>");
        } else if (mode != Mode.FROZEN) {
            request.response().end(reply(request, body).toJson().toBuffer());
        }
    }

    private Reply reply(HttpServerRequest request, Buffer body) {
        if (!token.equals(request.getHeader(Wire.TOKEN_HEADER))
                || !"billing".equals(request.getHeader(Wire.GROUP_HEADER))) {
            return Reply.failed(Wire.WRONG_TOKEN);
        }
        if (mode == Mode.FAILING) {
            return Reply.failed("the database is down");
        }
        String path = request.path().substring("/prefix".length());
        switch (path) {
            case Wire.REGISTRY -> registrations.add(Registration.fromJson(body.toJsonObject()));
            case Wire.REGISTRY_REMOVE -> removals.add(Registration.fromJson(body.toJsonObject()));
            case Wire.REPORT -> store(Report.fromJson(body.toJsonObject()));
            case Wire.CALLBACK -> {
                Object json = Json.decodeValue(body);
                if (wantsWrappedCallbacks != json instanceof JsonObject) {
                    return Reply.failed("openapi invoke error: cannot parse");
                }
                results.addAll(StockCallback.fromJson(json).results());
            }
            default -> throw new IllegalArgumentException(path);
        }
        stored.add(path);
        return Reply.ok();
    }

    private void store(Report report) {
        largestReport.accumulateAndGet(
                report.results().size()
                        + report.updates().size()
                        + report.returned().size(),
                Math::max);
        results.addAll(report.results());
        updates.addAll(report.updates());
        returned.addAll(report.returned());
    }
}
