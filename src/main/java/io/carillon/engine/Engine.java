package io.carillon.engine;

import io.carillon.core.cluster.Readiness;
import io.carillon.core.fire.Handover;
import io.carillon.engine.dispatch.DispatchVerticle;
import io.carillon.engine.dispatch.RehearsalVerticle;
import io.carillon.engine.lease.ClusterClock;
import io.carillon.engine.lease.LeaseVerticle;
import io.carillon.engine.preread.DirectIntake;
import io.carillon.engine.preread.PreReadVerticle;
import io.carillon.engine.registry.RegistryMonitorVerticle;
import io.carillon.engine.result.ResultVerticle;
import io.carillon.engine.ring.RingVerticle;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Receipt;
import io.carillon.engine.signal.Signals;
import io.carillon.engine.trigger.TriggerVerticle;
import io.carillon.engine.upkeep.HousekeepingVerticle;
import io.carillon.platform.bus.Address;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Connector;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.db.Tx;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Deploys the engine's verticles, and stops them. */
public final class Engine {
    private static final int CONNECTIONS = 8;
    private static final int BUSY_CONNECTIONS = 4;

    /** Half the cores, since the event loops need the rest. */
    private static final int FAST_POOL =
            Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors() / 2));

    private static final int SLOW_POOL = 2;
    private static final Duration DEADLINE = Duration.ofSeconds(20);
    private static final Duration UPKEEP_DEADLINE = Duration.ofMinutes(10);

    private final Vertx vertx;
    private final EngineSettings settings;
    private final String nodeId;
    private final EngineContext context;
    private final Database upkeep;
    private final LeaseVerticle lease;
    private final List<Database> pools = new CopyOnWriteArrayList<>();
    private final Deque<String> deployments = new ArrayDeque<>();

    public Engine(
            Vertx vertx, Bus bus, Notices notices, Connector connection, EngineParts parts, EngineSettings settings) {
        this.vertx = vertx;
        this.settings = settings;
        nodeId = notices.nodeId();
        ClusterClock clock = new ClusterClock(System::nanoTime, Instant.now());
        Database database = new Database(vertx, connection.withIndexPlans(), notices, CONNECTIONS, DEADLINE);
        context = new EngineContext(bus, database, clock, parts.jobs(), parts.ledger(), parts.flows());
        upkeep = new Database(vertx, connection, notices, 4, UPKEEP_DEADLINE);
        pools.addAll(List.of(database, upkeep));
        lease = new LeaseVerticle(context, clock, notices, connection, settings, pools);
    }

    /** The lease comes last, so that every verticle is listening when the first slices arrive. */
    public Future<Void> start() {
        Path trust = settings.executorTrust();
        return deploy(new HousekeepingVerticle(context.bus(), upkeep, settings.retention()), new DeploymentOptions())
                .compose(done -> deploy(new ResultVerticle(context), new DeploymentOptions()))
                .compose(done -> deployPool("carillon-fast", Signals.SEND_FAST, FAST_POOL))
                .compose(done -> deployPool("carillon-slow", Signals.SEND_SLOW, SLOW_POOL))
                .compose(done -> deploy(new RingVerticle(context.bus(), context.clock()), new DeploymentOptions()))
                .compose(done ->
                        deploy(new DispatchVerticle(context, trust, nodeId, settings.url()), new DeploymentOptions()))
                .compose(done -> deploy(new RehearsalVerticle(context, trust), new DeploymentOptions()))
                .compose(done -> deploy(new PreReadVerticle(context), new DeploymentOptions()))
                .compose(done -> deploy(new RegistryMonitorVerticle(context, trust), new DeploymentOptions()))
                .compose(done -> deploy(lease, new DeploymentOptions()))
                .onSuccess(done -> openConnections());
    }

    /** Hands the slices to the other nodes, then stops in the reverse order of the start. */
    public Future<Void> stop() {
        Future<Void> stopped = Future.succeededFuture();
        while (!deployments.isEmpty()) {
            String deployment = deployments.pop();
            stopped = stopped.eventually(() -> vertx.undeploy(deployment));
        }
        return stopped.eventually(context.database()::close).eventually(upkeep::close);
    }

    public Readiness readiness() {
        return lease.readiness();
    }

    /** What tells this start of this node from every other. */
    public String nodeId() {
        return nodeId;
    }

    public boolean isReady() {
        return readiness().isReady();
    }

    /** The database's clock, as this node knows it. Never ahead of the real one. */
    public InstantSource clock() {
        return context.clock();
    }

    /** The pool whose plans suit the live tables. */
    public Database database() {
        return context.database();
    }

    public Handover handover() {
        return new DirectIntake(context);
    }

    /** Has this pool's connections dropped too when the node loses touch with the database. */
    public void resetWith(Database pool) {
        pools.add(pool);
    }

    /** Logging in costs a cold JVM about 100 ms a connection, which the first runs would otherwise wait for. */
    private void openConnections() {
        for (int i = 0; i < BUSY_CONNECTIONS; i++) {
            context.database().session(Tx::now).otherwiseEmpty();
        }
    }

    private Future<Void> deploy(Deployable verticle, DeploymentOptions options) {
        return vertx.deployVerticle(verticle, options)
                .onSuccess(deployments::push)
                .mapEmpty();
    }

    /** A verticle runs on one thread at a time, so a pool has one for each thread, and the bus deals the batches round. */
    private Future<Void> deployPool(String name, Address<Delivery, List<Receipt>> address, int size) {
        DeploymentOptions options = new DeploymentOptions()
                .setThreadingModel(ThreadingModel.WORKER)
                .setWorkerPoolName(name)
                .setWorkerPoolSize(size)
                .setInstances(size);
        return vertx.deployVerticle(
                        () -> new TriggerVerticle(
                                context.bus(),
                                address,
                                settings.executorTrust(),
                                context.ledger().traces()),
                        options)
                .onSuccess(deployments::push)
                .mapEmpty();
    }
}
