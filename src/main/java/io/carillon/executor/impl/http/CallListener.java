package io.carillon.executor.impl.http;

import io.carillon.executor.impl.ExecutorLocation;
import io.carillon.executor.impl.Settings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;

/** How calls reach the executor: by a server of its own, or by a route on the host's router. */
public interface CallListener {
    /** Starts serving, and gives the URL to advertise. */
    Future<String> open(Vertx vertx, Settings settings, ExecutorLocation location, Router calls);

    Future<Void> close();

    static String url(boolean secure, String host, int port, String path) {
        return (secure ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + path
                + "/";
    }
}
