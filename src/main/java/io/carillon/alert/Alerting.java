package io.carillon.alert;

import io.carillon.alert.channel.AlertChannel;
import io.carillon.alert.channel.AlertMessage;
import io.carillon.alert.channel.ChannelSender;
import io.carillon.alert.channel.Links;
import io.carillon.core.job.JobStore;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.URI;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A node's alerting: what the rest of the node adds to the ledger and deploys. */
public final class Alerting {
    /** What alerting shares with the rest of a node. */
    public record Parts(Bus bus, Database database, JobStore jobs, String nodeId, InstantSource clock) {}

    /** Messages give times in {@code zone}. */
    public record Settings(Links links, @Nullable URI heartbeatUrl, ZoneId zone, AlertPace pace) {}

    private final Parts parts;
    private final Settings settings;
    private final AwaitedJobs awaited = new AwaitedJobs();
    private final Outbound outbound;
    private final ChannelSender sender;

    public Alerting(Vertx vertx, Parts parts, Settings settings) {
        this.parts = parts;
        this.settings = settings;
        outbound = new Outbound(vertx, null);
        sender = new ChannelSender(vertx, outbound, parts.clock());
    }

    public AlertRaiser raiser() {
        return new AlertRaiser(awaited);
    }

    /** To be deployed before the engine starts. */
    public List<Deployable> verticles() {
        AlertSender courier = new AlertSender(parts.database(), sender, settings, parts.nodeId());
        Deployable alerts = new AlertVerticle(parts, settings, awaited, courier);
        URI heartbeat = settings.heartbeatUrl();
        return heartbeat == null
                ? List.of(alerts)
                : List.of(
                        alerts,
                        new HeartbeatVerticle(
                                parts.bus(),
                                outbound,
                                heartbeat,
                                settings.pace().heartbeat()));
    }

    /** Sends a test message at once, past the queue. {@code recipients} count for e-mail only. */
    public Future<Void> test(AlertChannel channel, List<String> recipients) {
        return sender.send(
                channel,
                recipients,
                new AlertMessage("test_" + UUID.randomUUID(), List.of(), 0, settings.links(), settings.zone()));
    }
}
