package io.carillon.client;

import io.carillon.testing.TestNode;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.RequestOptions;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes requests on to a node, and breaks the connection in place of every reply to a change. */
final class LossyProxy implements AutoCloseable {
    final AtomicInteger lost = new AtomicInteger();
    private final HttpServer server;

    LossyProxy(TestNode node) {
        HttpClient http = node.vertx().createHttpClient();
        server = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body()
                        .compose(body -> http.request(new RequestOptions()
                                        .setMethod(request.method())
                                        .setAbsoluteURI(node.url() + request.uri())
                                        .setHeaders(request.headers()))
                                .compose(forward -> forward.send(body).compose(HttpClientResponse::body)))
                        .onSuccess(reply -> {
                            if (request.method().equals(HttpMethod.GET)) {
                                request.response().end(reply);
                            } else {
                                lost.incrementAndGet();
                                request.connection().close();
                            }
                        }))
                .listen(0, "127.0.0.1")
                .await();
    }

    String url() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    @Override
    public void close() {
        server.close().await();
    }
}
