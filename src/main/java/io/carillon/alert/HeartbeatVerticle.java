package io.carillon.alert;

import io.carillon.alert.channel.ChannelSender;
import io.carillon.alert.channel.ChannelTarget;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Calls an outside monitor for as long as this node fires jobs, so that the monitor notices when it stops. */
final class HeartbeatVerticle extends VerticleBase {
    private static final int LOOKS_PER_PERIOD = 30;
    private static final int MAX_REPLY_BYTES = 256 * 1024;

    private final Bus bus;
    private final BooleanSupplier ready;
    private final Outbound outbound;
    private final ChannelTarget.Hook monitor;
    private final Duration period;
    private final SerialTask calling = new SerialTask("Calling heartbeatUrl", this::call);
    private Lease lease = Lease.none();
    private long calledAt;

    HeartbeatVerticle(Bus bus, BooleanSupplier ready, Outbound outbound, URI url, Duration period) {
        this.bus = bus;
        this.ready = ready;
        this.outbound = outbound;
        this.monitor = new ChannelTarget.Hook(url, "");
        this.period = period;
    }

    /** Looks more often than it calls, so that the monitor hears soon after a start, an outage or a hold. */
    @Override
    public Future<?> start() {
        calledAt = System.nanoTime() - period.toNanos();
        bus.on(EngineAddresses.LEASE, renewed -> lease = renewed);
        vertx.setPeriodic(period.toMillis() / LOOKS_PER_PERIOD, id -> {
            if (lease.isValid()
                    && ready.getAsBoolean()
                    && !lease.held()
                    && System.nanoTime() - calledAt >= period.toNanos()) {
                calledAt = System.nanoTime();
                calling.wake();
            }
        });
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        calling.stop();
        return Future.succeededFuture();
    }

    private Future<?> call() {
        return outbound.send(new Outbound.Call(
                        HttpMethod.GET,
                        monitor.url().toString(),
                        Map.of(),
                        Buffer.buffer(),
                        List.of(),
                        ChannelSender.DEADLINE,
                        MAX_REPLY_BYTES))
                .compose(
                        reply -> reply.statusCode() / 100 == 2
                                ? Future.succeededFuture()
                                : Future.failedFuture("HTTP " + reply.statusCode()),
                        failure -> Future.failedFuture(monitor.redact(String.valueOf(failure.getMessage()))));
    }
}
