package io.carillon.executor;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;

/** How calls reach the executor: by a server of its own, or by a route on the host's router. */
interface Door {
    /** Starts serving, and gives the URL to advertise. */
    Future<String> open(Vertx vertx, Settings settings, Site site, Router calls);

    Future<Void> close();

    static String url(boolean secure, String host, int port, String path) {
        return (secure ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + path
                + "/";
    }
}
