package io.carillon.alert;

import io.carillon.alert.channel.Links;
import io.carillon.alert.channel.Message;
import io.carillon.alert.channel.Sender;
import io.carillon.bus.Bus;
import io.carillon.model.AlertChannel;
import io.carillon.net.Outbound;
import io.carillon.store.Database;
import io.carillon.store.JobStore;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's alerting: what the rest of the node adds to the ledger, starts and stops. */
public final class Alerting {
    /** What alerting shares with the rest of a node. */
    public record Parts(Bus bus, Database database, JobStore jobs, String nodeId, InstantSource clock) {}

    /** {@code console} gives the URL that links start with. */
    public record Settings(
            Supplier<String> console, @Nullable URI heartbeatUrl, Duration retention, AlertPace pace) {}

    private final Vertx vertx;
    private final Parts parts;
    private final Settings settings;
    private final AwaitedJobs awaited = new AwaitedJobs();
    private final Outbound outbound;
    private final Sender sender;
    private final List<String> deployments = new CopyOnWriteArrayList<>();

    public Alerting(Vertx vertx, Parts parts, Settings settings) {
        this.vertx = vertx;
        this.parts = parts;
        this.settings = settings;
        outbound = new Outbound(vertx, null);
        sender = new Sender(vertx, outbound, parts.clock());
    }

    public AlertRaiser raiser() {
        return new AlertRaiser(awaited);
    }

    public Future<Void> start() {
        Courier courier = new Courier(parts.database(), sender, this::links, parts.nodeId());
        URI heartbeat = settings.heartbeatUrl();
        return vertx.deployVerticle(new AlertVerticle(parts, settings, awaited, courier))
                .onSuccess(deployments::add)
                .compose(done -> heartbeat == null
                        ? Future.succeededFuture()
                        : vertx.deployVerticle(new HeartbeatVerticle(
                                        parts.bus(),
                                        outbound,
                                        heartbeat,
                                        settings.pace().heartbeat()))
                                .onSuccess(deployments::add))
                .mapEmpty();
    }

    public Future<Void> stop() {
        return Future.join(deployments.stream().map(vertx::undeploy).toList())
                .andThen(done -> outbound.close())
                .mapEmpty();
    }

    /** Sends a test message at once, past the queue. {@code recipients} count for e-mail only. */
    public Future<Void> test(AlertChannel channel, List<String> recipients) {
        return sender.send(
                channel, recipients, new Message("test_" + UUID.randomUUID(), List.of(), 0, links(), ZoneOffset.UTC));
    }

    private Links links() {
        return new Links(settings.console().get());
    }
}
