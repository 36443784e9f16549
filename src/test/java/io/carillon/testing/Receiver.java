package io.carillon.testing;

import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A loopback web server that keeps what it is sent. It answers as every chat service does on success, unless told otherwise. */
public final class Receiver implements AutoCloseable {
    public record Request(String path, MultiMap query, MultiMap headers, String body) {
        public JsonObject json() {
            return new JsonObject(body);
        }
    }

    private final Vertx vertx = Vertx.vertx();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Consumer<HttpServerRequest>> answers = new ConcurrentHashMap<>();
    private final HttpServer server = vertx.createHttpServer()
            .requestHandler(request -> request.body().onSuccess(body -> take(request, body.toString())))
            .listen(0, "127.0.0.1")
            .await();

    public String url(String path) {
        return "http://127.0.0.1:" + server.actualPort() + path;
    }

    public List<Request> at(String path) {
        return requests.stream().filter(request -> request.path().equals(path)).toList();
    }

    public void answer(String path, int status, String body) {
        answers.put(path, request -> request.response().setStatusCode(status).end(body));
    }

    public void askToWait(String path, String retryAfter) {
        answers.put(
                path,
                request -> request.response()
                        .setStatusCode(429)
                        .putHeader("Retry-After", retryAfter)
                        .end());
    }

    public void neverAnswer(String path) {
        answers.put(path, request -> {});
    }

    public void accept(String path) {
        answers.remove(path);
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private void take(HttpServerRequest request, String body) {
        Consumer<HttpServerRequest> answer =
                answers.getOrDefault(request.path(), any -> any.response().end("{\"errcode\": 0, \"code\": 0}"));
        requests.add(new Request(request.path(), request.params(), request.headers(), body));
        answer.accept(request);
    }
}
