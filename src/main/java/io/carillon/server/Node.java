package io.carillon.server;

import io.carillon.core.cluster.InstallationStore;
import io.carillon.encryption.EncryptionVerticle;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.ApiVerticle;
import io.carillon.server.config.ServerConfig;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.tracing.SpanExport;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One scheduler node on a migrated database: the order in which its parts start and stop. */
public final class Node {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final int CONNECTIONS = 8;
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private final Vertx vertx;
    private final ServerConfig config;
    private final Connector connection;
    private final Bus bus;
    private final Notices notices;
    private final Database database;
    private final ApiVerticle server;

    /** What to do at the stop, first to last. */
    private final Deque<Supplier<Future<Void>>> closers = new ArrayDeque<>();

    private @Nullable Wiring wiring;

    private Node(Vertx vertx, ServerConfig config, ApiVerticle server, Connector connection) {
        this.vertx = vertx;
        this.config = config;
        this.server = server;
        this.connection = connection;
        bus = new Bus(vertx);
        notices = new Notices(bus);
        database = new Database(vertx, connection, notices, CONNECTIONS, DEADLINE);
        closers.push(database::close);
    }

    /** Takes the port. It comes before the database, so that a node that cannot listen creates and changes nothing. */
    public static Future<ApiVerticle> listen(Vertx vertx, ServerConfig config) {
        ApiVerticle server = new ApiVerticle(config.host(), config.port());
        if (config.tls() != null) {
            server.secure(config.tls().cert(), config.tls().key());
        }
        return vertx.deployVerticle(server).map(server);
    }

    /** {@code server} comes from {@link #listen}. */
    public static Future<Node> start(
            Vertx vertx, ServerConfig config, ApiVerticle server, DatabaseUrl database, Wiring.Overrides overrides) {
        Node node = new Node(vertx, config, server, database.connector().with(config.keyring()));
        return node.database
                .session(node::settle)
                .compose(zone -> node.openTracing().compose(spans -> node.run(zone, spans, overrides)))
                .compose(
                        started -> Future.succeededFuture(node),
                        failure -> node.stop().transform(stopped -> Future.failedFuture(failure)));
    }

    /** With the base path, and no slash at its end. */
    public String url() {
        return server.url() + config.basePath();
    }

    public Wiring wiring() {
        return Objects.requireNonNull(wiring);
    }

    /** Hands the slices over, lets the last requests end, and stops the other verticles. */
    public Future<Void> stop() {
        Future<Void> stopped = Future.succeededFuture();
        while (!closers.isEmpty()) {
            stopped = stopped.eventually(closers.pop());
        }
        return stopped;
    }

    /** Each statement commits by itself: a node that froze here, before the others know of it, would keep its locks. */
    private Future<ZoneId> settle(Tx tx) {
        Future<Boolean> held = EncryptionVerticle.adoptKey(tx)
                .compose(key -> config.hold() ? InstallationStore.hold(tx) : Future.succeededFuture(false));
        return held.compose(changed -> InstallationStore.settleZone(tx, config.zone(), ZoneId.systemDefault()));
    }

    /** It closes after the engine, whose last results it has yet to send. */
    private Future<Optional<SpanExport>> openTracing() {
        boolean named = config.otlpEndpoint() != null
                || System.getenv("OTEL_EXPORTER_OTLP_ENDPOINT") != null
                || System.getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") != null;
        if (!named
                || "none".equals(System.getenv("OTEL_TRACES_EXPORTER"))
                || Boolean.parseBoolean(System.getenv("OTEL_SDK_DISABLED"))) {
            return Future.succeededFuture(Optional.empty());
        }
        return vertx.executeBlocking(() -> new SpanExport(config.otlpEndpoint(), config.nodeName()))
                .map(spans -> {
                    LOG.info("Traces go to OpenTelemetry");
                    closers.push(() -> vertx.executeBlocking(() -> {
                        spans.close();
                        return null;
                    }));
                    return Optional.of(spans);
                });
    }

    private Future<Void> run(ZoneId zone, Optional<SpanExport> spans, Wiring.Overrides overrides) {
        Wiring wired = new Wiring(
                config,
                new Wiring.Opened(vertx, bus, notices, connection, database, url(), zone, spans.orElse(null)),
                overrides);
        wiring = wired;
        return wired.firstCredentials()
                .settle()
                .compose(settled -> deployInTurn(wired.verticles()))
                .compose(prepared -> {
                    closers.push(() -> vertx.undeploy(server.deploymentID()));
                    closers.push(wired.engine()::stop);
                    return wired.engine().start();
                })
                .compose(started -> wired.cluster().view())
                .map(cluster -> {
                    server.serve(wired.routes().router(vertx, config.basePath(), config.trustProxy()));
                    LOG.info("The installation's time zone is {}", zone);
                    if (cluster.held()) {
                        LOG.warn("Firing is held. POST /api/v1/cluster/release lets it go on");
                    }
                    return cluster;
                })
                .mapEmpty();
    }

    private Future<?> deployInTurn(List<Deployable> verticles) {
        Future<?> done = Future.succeededFuture();
        for (Deployable verticle : verticles) {
            done = done.compose(
                    before -> vertx.deployVerticle(verticle).onSuccess(id -> closers.push(() -> vertx.undeploy(id))));
        }
        return done;
    }
}
