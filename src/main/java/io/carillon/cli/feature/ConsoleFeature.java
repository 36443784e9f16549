package io.carillon.cli.feature;

import io.carillon.api.console.ConsoleRoutes;

/** The web console. */
final class ConsoleFeature implements Feature {
    @Override
    public void install(Parts parts, Additions add) {
        add.routes(new ConsoleRoutes(parts.vertx(), parts.config().basePath()).endpoints());
    }
}
