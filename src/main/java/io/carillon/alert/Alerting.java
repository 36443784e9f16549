package io.carillon.alert;

import io.carillon.alert.channel.AlertChannel;
import io.carillon.alert.channel.AlertMessage;
import io.carillon.alert.channel.ChannelSender;
import io.carillon.alert.channel.Links;
import io.carillon.core.Backend;
import io.carillon.platform.net.Outbound;
import io.carillon.platform.net.Proxies;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.net.URI;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A node's alerting: what the rest of the node adds to the ledger and deploys. */
public final class Alerting {
    /** Messages give times in {@code zone}. */
    public record Settings(Links links, @Nullable URI heartbeatUrl, ZoneId zone, AlertPace pace) {}

    private final Backend backend;
    private final String nodeId;
    private final Settings settings;
    private final AwaitedJobs awaited = new AwaitedJobs();
    private final Outbound outbound;
    private final ChannelSender sender;

    public Alerting(Backend backend, String nodeId, Settings settings) {
        this.backend = backend;
        this.nodeId = nodeId;
        this.settings = settings;
        outbound = new Outbound(backend.vertx(), null, Proxies.ofThisProcess(), InetAddress::getByName);
        sender = new ChannelSender(backend.vertx(), outbound, backend.clock());
    }

    public AlertRaiser raiser() {
        return new AlertRaiser(awaited);
    }

    /** To be deployed before the engine starts. {@code ready} says whether the engine is making progress. */
    public List<Deployable> verticles(BooleanSupplier ready) {
        Deployable alerts = new AlertVerticle(
                backend, settings, awaited, new AlertSender(backend.database(), sender, settings, nodeId));
        URI heartbeat = settings.heartbeatUrl();
        return heartbeat == null
                ? List.of(alerts)
                : List.of(
                        alerts,
                        new HeartbeatVerticle(
                                backend.bus(),
                                ready,
                                outbound,
                                heartbeat,
                                settings.pace().heartbeat()));
    }

    /** Sends a test message at once, past the queue. {@code recipients} count for e-mail only. */
    public Future<Void> test(AlertChannel channel, List<String> recipients) {
        return sender.send(
                channel,
                recipients,
                new AlertMessage(
                        "test_" + UUID.randomUUID(),
                        List.of(),
                        0,
                        settings.links(),
                        settings.zone(),
                        channel.language()));
    }
}
