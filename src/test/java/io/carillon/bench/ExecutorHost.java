package io.carillon.bench;

import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** The executors' process: real executors, the stock stand-in and the peers' no-op endpoint, all counting in one tally. */
public final class ExecutorHost {
    private static final String LOOPBACK = "127.0.0.1";

    private final Vertx vertx = Vertx.vertx();
    private final Handlers handlers = new Handlers();
    private final Queue<String> deployments = new ConcurrentLinkedQueue<>();
    private final AtomicInteger started = new AtomicInteger();
    private final Path directory;

    private ExecutorHost(Path directory) {
        this.directory = directory;
    }

    public static void main(String[] arguments) {
        ExecutorHost host = new ExecutorHost(Path.of(arguments[0]));
        HttpServer server = host.vertx
                .createHttpServer()
                .requestHandler(host::serve)
                .listen(0, LOOPBACK)
                .await();
        System.out.println("serving at http://" + LOOPBACK + ":" + server.actualPort());
    }

    private void serve(HttpServerRequest request) {
        request.body()
                .compose(body -> answer(request.path(), body))
                .onComplete(
                        request.response()::end,
                        failure -> request.response().setStatusCode(500).end(failure.toString()));
    }

    private Future<String> answer(String path, Buffer body) {
        return switch (path) {
            case "/fire" -> done(() -> fire(body.toString()));
            case "/watch" -> done(() -> handlers.watch(body.toJsonObject().mapTo(Window.class)));
            case "/count" ->
                Future.succeededFuture(
                        JsonObject.mapFrom(handlers.tally().count(Time.now())).encode());
            case "/holding" -> Future.succeededFuture("" + handlers.holding());
            case "/release" -> done(handlers::release);
            case "/deploy" -> deploy(body.toJsonObject()).onSuccess(deployments::add);
            case "/dismiss" -> dismiss().map("");
            default -> Future.failedFuture("No such call: " + path);
        };
    }

    private void fire(String slotAndInstant) {
        handlers.tally()
                .scheduled(
                        Handlers.leadingNumber(slotAndInstant), Handlers.trailingNumber(slotAndInstant), Time.micros());
    }

    private Future<String> deploy(JsonObject executor) {
        String scheduler = executor.getString("scheduler");
        String group = executor.getString("group");
        String token = executor.getString("token");
        return vertx.deployVerticle(
                executor.getBoolean("stock")
                        ? new StockStandIn(scheduler, group, token, LOOPBACK, handlers::tally)
                        : handlers.addTo(new ExecutorVerticle(new ExecutorOptions()
                                .scheduler(scheduler)
                                .group(group)
                                .token(token)
                                .ip(LOOPBACK)
                                .port(0)
                                .dataDir(directory.resolve("executor-" + started.incrementAndGet())))));
    }

    private Future<?> dismiss() {
        List<Future<Void>> leaving = deployments.stream().map(vertx::undeploy).toList();
        deployments.clear();
        return Future.join(leaving);
    }

    private static Future<String> done(Runnable action) {
        action.run();
        return Future.succeededFuture("");
    }
}
