package io.carillon.cli.feature;

import io.carillon.cli.config.ServerConfig;
import io.carillon.engine.Engine;
import io.carillon.service.Backend;
import io.carillon.service.Services;
import io.carillon.store.Notices;
import io.vertx.core.Vertx;

/**
 * What all features share. The engine has not started when they get it.
 *
 * @param url where this node listens, with its base path
 */
public record Parts(ServerConfig config, String url, Notices notices, Engine engine, Services services) {

    /** The bus, the pools, the clock, the ledger and the job writer. */
    public Backend backend() {
        return services.backend();
    }

    public Vertx vertx() {
        return backend().vertx();
    }
}
