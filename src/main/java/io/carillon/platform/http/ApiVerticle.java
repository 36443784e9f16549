package io.carillon.platform.http;

import io.carillon.input.Phrase;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.ext.web.Router;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The node's HTTP server. It takes its port before the rest of the node starts, and answers 503 until it has routes. */
public final class ApiVerticle extends VerticleBase {
    private static final Duration LAST_REQUESTS = Duration.ofSeconds(2);
    private static final int IDLE_SECONDS = 300;
    private static final int LINE_BYTES = 4 << 10;
    private static final int HEADER_BYTES = 32 << 10;

    private final HttpServerOptions options;
    private volatile Handler<HttpServerRequest> routes =
            request -> Problems.of(503, Phrase.of("http.starting")).send(request.response());
    private volatile @Nullable HttpServer server;

    public ApiVerticle(String host, int port) {
        options = new HttpServerOptions()
                .setHost(host)
                .setPort(port)
                .setHttp2ClearTextEnabled(false)
                .setIdleTimeout(IDLE_SECONDS)
                .setMaxInitialLineLength(LINE_BYTES)
                .setMaxHeaderSize(HEADER_BYTES);
    }

    /** Serves HTTPS with these PEM files. */
    public void secure(Path cert, Path key) {
        options.setSsl(true)
                .setKeyCertOptions(
                        new PemKeyCertOptions().setCertPath(cert.toString()).setKeyPath(key.toString()));
    }

    public void serve(Router router) {
        routes = router;
    }

    /** Where it listens, once deployed. */
    public String url() {
        String host = options.getHost();
        return (options.isSsl() ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + Objects.requireNonNull(server).actualPort();
    }

    @Override
    public Future<?> start() {
        return vertx.createHttpServer(options)
                .requestHandler(request -> routes.handle(request))
                .invalidRequestHandler(ApiVerticle::refuseUnreadable)
                .listen()
                .onSuccess(listening -> server = listening);
    }

    @Override
    public Future<?> stop() {
        return Objects.requireNonNull(server).shutdown(LAST_REQUESTS);
    }

    /** Vert.x would answer with a status and no reason. It closes the connection after the answer. */
    private static void refuseUnreadable(HttpServerRequest request) {
        Throwable cause = request.decoderResult().cause();
        if (cause instanceof TooLongHttpLineException) {
            Problems.of(414, Phrase.of("http.lineTooLong", LINE_BYTES)).send(request.response());
        } else if (cause instanceof TooLongHttpHeaderException) {
            Problems.of(431, Phrase.of("http.headersTooLarge", HEADER_BYTES)).send(request.response());
        } else {
            HttpServerRequest.DEFAULT_INVALID_REQUEST_HANDLER.handle(request);
        }
    }
}
