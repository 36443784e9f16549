package io.carillon.executor.impl.http;

import io.carillon.executor.impl.ExecutorLocation;
import io.carillon.executor.impl.Settings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The executor's own HTTP server. */
public final class OwnServer implements CallListener {
    private static final int DEFAULT_PORT = 9999;

    /** Longer than a scheduler keeps an idle connection, so that it is the caller who closes. */
    private static final int IDLE_SECONDS = 120;

    private @Nullable HttpServer server;
    private Runnable releasePort = () -> {};

    @Override
    public Future<String> open(Vertx vertx, Settings settings, ExecutorLocation location, Router calls) {
        int port = port(settings);
        String where = location.listenHost() + ":" + port;
        // Servers of one Vert.x share a port in silence, and each would get half of the other's runs.
        Map<String, String> taken = vertx.sharedData().getLocalMap("io.carillon.executor.ports");
        if (port > 0 && taken.putIfAbsent(where, settings.group) != null) {
            return Future.failedFuture(new InvalidInput("port", Phrase.of("executor.portShared", where)));
        }
        releasePort = () -> taken.remove(where);
        HttpServerOptions options = new HttpServerOptions()
                .setHost(location.listenHost())
                .setPort(port)
                .setIdleTimeout(IDLE_SECONDS);
        boolean secure = settings.tlsCert != null;
        if (secure) {
            options.setSsl(true)
                    .setKeyCertOptions(new PemKeyCertOptions()
                            .setCertPath(settings.tlsCert)
                            .setKeyPath(settings.tlsKey));
        }
        return vertx.createHttpServer(options)
                .requestHandler(calls)
                .listen()
                .recover(error -> Future.failedFuture(explain(where, secure, error)))
                .map(listening -> {
                    server = listening;
                    return Objects.requireNonNullElse(
                            settings.address,
                            CallListener.url(secure, location.advertisedHost(), listening.actualPort(), ""));
                });
    }

    @Override
    public Future<Void> close() {
        Future<Void> closed = server == null ? Future.succeededFuture() : server.shutdown(1, TimeUnit.SECONDS);
        return closed.andThen(done -> releasePort.run());
    }

    private static int port(Settings settings) {
        if (settings.port != null) {
            return settings.port;
        }
        int advertised =
                settings.address == null ? -1 : URI.create(settings.address).getPort();
        return advertised > 0 ? advertised : DEFAULT_PORT;
    }

    private static InvalidInput explain(String where, boolean secure, Throwable error) {
        String cause = String.valueOf(error.getMessage());
        if (secure && !(error instanceof IOException)) {
            return new InvalidInput("tlsCert", Phrase.of("executor.badCertificate", cause));
        }
        return cause.contains("in use")
                ? new InvalidInput("port", Phrase.of("executor.portInUse", where))
                : new InvalidInput("host", Phrase.of("executor.cannotListen", where, cause));
    }
}
