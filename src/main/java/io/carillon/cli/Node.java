package io.carillon.cli;

import io.carillon.cli.config.ServerConfig;
import io.carillon.cli.database.DatabaseUrl;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;

/** One scheduler node on a migrated database. */
public final class Node {
    private final HttpServer server;
    private final String url;

    private Node(HttpServer server, String host) {
        this.server = server;
        this.url = "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.actualPort();
    }

    public static Future<Node> start(Vertx vertx, ServerConfig config, DatabaseUrl database) {
        return vertx.createHttpServer()
                .requestHandler(request -> request.response().setStatusCode(404).end())
                .listen(config.port(), config.host())
                .map(server -> new Node(server, config.host()));
    }

    public String url() {
        return url;
    }

    public Future<Void> stop() {
        return server.close();
    }
}
