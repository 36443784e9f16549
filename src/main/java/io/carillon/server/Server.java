package io.carillon.server;

import io.carillon.platform.host.CannotStart;
import io.carillon.platform.http.ApiVerticle;
import io.carillon.server.config.ConfigSources;
import io.carillon.server.config.ServerConfig;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.EmbeddedDatabase;
import io.carillon.server.database.Migrations;
import io.carillon.server.logging.Logs;
import io.vertx.core.Vertx;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A started node and what it stands on. The steps are: settings, port, database, migrations, node. */
public record Server(Vertx vertx, ServerConfig config, DatabaseUrl database, Node node) {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final int STOP_SECONDS = 25;

    /** Blocks until the node listens. Closing the lifetime stops the node, then Vert.x, then the embedded database. */
    public static Server start(Lifetime lifetime, ConfigSources sources) {
        // Vert.x reads the settings, so it opens before the database, yet its connections must close first.
        Lifetime underVertx = lifetime.open(Lifetime::new, Lifetime::close);
        Vertx vertx = lifetime.openVertx();
        ServerConfig config = sources.load(vertx);
        Logs.configure(config.logFormat(), config.logLevel());
        ApiVerticle api = CannotStart.await(
                "cannot listen on " + config.host() + ":" + config.port(), Node.listen(vertx, config));
        DatabaseUrl outside = config.database();
        DatabaseUrl database = outside != null
                ? outside
                : underVertx
                        .open(() -> EmbeddedDatabase.start(config.dataDir()), EmbeddedDatabase::close)
                        .url();
        Migrations.apply(vertx, database);
        Node node = lifetime.open(() -> startNode(vertx, config, api, database), Server::stop);
        LOG.info(
                "Carillon {} is listening on {} with {}",
                version(),
                node.url(),
                outside != null ? outside : "the embedded database in " + config.dataDir());
        return new Server(vertx, config, database, node);
    }

    public static String version() {
        return Objects.requireNonNullElse(Server.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    private static Node startNode(Vertx vertx, ServerConfig config, ApiVerticle api, DatabaseUrl database) {
        return CannotStart.await(
                "cannot start the node",
                Node.start(vertx, config, api, database, Wiring.Overrides.NONE)
                        .onFailure(failure -> LOG.debug("The node did not start", failure)));
    }

    private static void stop(Node node) throws TimeoutException {
        LOG.info("Stopping");
        node.stop().await(STOP_SECONDS, TimeUnit.SECONDS);
    }
}
