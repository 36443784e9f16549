package io.carillon.cli;

import io.carillon.api.ApiVerticle;
import io.carillon.api.Endpoint;
import io.carillon.api.Routes;
import io.carillon.bus.Bus;
import io.carillon.cli.config.ServerConfig;
import io.carillon.cli.database.DatabaseUrl;
import io.carillon.cli.feature.Additions;
import io.carillon.cli.feature.Feature;
import io.carillon.cli.feature.Parts;
import io.carillon.cli.feature.Sample;
import io.carillon.engine.Engine;
import io.carillon.engine.EngineParts;
import io.carillon.engine.EngineSettings;
import io.carillon.net.ExecutorClient;
import io.carillon.net.Outbound;
import io.carillon.service.Backend;
import io.carillon.service.Services;
import io.carillon.store.ClusterStore;
import io.carillon.store.Database;
import io.carillon.store.InstallationStore;
import io.carillon.store.JobStore;
import io.carillon.store.JobWriter;
import io.carillon.store.Ledger;
import io.carillon.store.Notices;
import io.carillon.store.Tx;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One scheduler node on a migrated database: the shared parts, the features that stand on them, and their order. */
public final class Node {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final int CONNECTIONS = 8;
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private final Vertx vertx;
    private final ServerConfig config;
    private final PgConnectOptions connection;
    private final Bus bus;
    private final Notices notices;
    private final Database database;
    private final ApiVerticle server;
    private final Additions additions = new Additions();

    /** What to do at the stop, first to last. */
    private final Deque<Supplier<Future<Void>>> closers = new ArrayDeque<>();

    private @Nullable Parts parts;
    private List<Endpoint> endpoints = List.of();

    private Node(Vertx vertx, ServerConfig config, ApiVerticle server, PgConnectOptions connection) {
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
            Vertx vertx, ServerConfig config, ApiVerticle server, DatabaseUrl database, List<Feature> features) {
        Node node = new Node(vertx, config, server, database.connectOptions());
        return node.database
                .transaction(node::settle)
                .compose(zone -> node.run(zone, features))
                .compose(
                        started -> Future.succeededFuture(node),
                        failure -> node.stop().transform(stopped -> Future.failedFuture(failure)));
    }

    /** With the base path, and no slash at its end. */
    public String url() {
        return server.url() + config.basePath();
    }

    public Parts parts() {
        return Objects.requireNonNull(parts);
    }

    /** The route table. */
    public List<Endpoint> endpoints() {
        return endpoints;
    }

    List<Sample> samples() {
        return additions.samples();
    }

    /** Hands the slices over, lets the last requests end, and stops the features. */
    public Future<Void> stop() {
        Future<Void> stopped = Future.succeededFuture();
        while (!closers.isEmpty()) {
            stopped = stopped.eventually(closers.pop());
        }
        return stopped;
    }

    private Future<ZoneId> settle(Tx tx) {
        Future<Boolean> held =
                config.hold() ? ClusterStore.hold(tx, true, config.misfireThreshold()) : Future.succeededFuture(false);
        return held.compose(changed -> InstallationStore.settleZone(tx, config.zone(), ZoneId.systemDefault()));
    }

    private Future<Void> run(ZoneId zone, List<Feature> features) {
        Parts shared = assemble(zone);
        parts = shared;
        features.forEach(feature -> feature.install(shared, additions));
        Routes routes = additions.table(config.basePath());
        endpoints = routes.endpoints();
        return additions
                .start(verticle ->
                        vertx.deployVerticle(verticle).onSuccess(id -> closers.push(() -> vertx.undeploy(id))))
                .compose(prepared -> {
                    closers.push(() -> vertx.undeploy(server.deploymentID()));
                    closers.push(shared.engine()::stop);
                    return shared.engine().start();
                })
                .compose(started -> shared.services().cluster().view())
                .map(cluster -> {
                    server.serve(routes.router(vertx, config.basePath(), config.trustProxy()));
                    LOG.info("The installation's time zone is {}", zone);
                    if (cluster.held()) {
                        LOG.warn("Firing is held. POST /api/v1/cluster/release lets it go on");
                    }
                    return cluster;
                })
                .mapEmpty();
    }

    private Parts assemble(ZoneId zone) {
        JobStore jobs = new JobStore();
        Ledger ledger = new Ledger(jobs);
        Engine engine = new Engine(
                vertx,
                bus,
                notices,
                connection,
                new EngineParts(jobs, ledger, additions.flows()),
                new EngineSettings(
                        config.nodeName(),
                        url(),
                        config.misfireThreshold(),
                        config.retention(),
                        config.executorTrust()));
        engine.resetWith(database);
        Backend backend = new Backend(
                vertx,
                bus,
                database,
                engine.database(),
                engine.clock(),
                jobs,
                ledger,
                new JobWriter(jobs, ledger),
                zone);
        ExecutorClient executors = new ExecutorClient(new Outbound(vertx, config.executorTrust()));
        return new Parts(
                config,
                url(),
                notices,
                engine,
                Services.of(backend, additions.guards(), executors, config.misfireThreshold()));
    }
}
