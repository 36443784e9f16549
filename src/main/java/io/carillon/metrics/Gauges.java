package io.carillon.metrics;

import io.carillon.metrics.MetricStore.Figures;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The gauges, which are read at each scrape. Not safe to share. */
final class Gauges {
    private final PrometheusMeterRegistry registry;
    private final Readings readings;
    private final MultiGauge executors;
    private @Nullable Figures figures;

    Gauges(PrometheusMeterRegistry registry, Readings readings) {
        this.registry = registry;
        this.readings = readings;
        executors = MultiGauge.builder("carillon.executors")
                .description("Executors that take runs")
                .register(registry);

        registerEngine();
        registerDatabase();
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    /** {@code read} is null if the database did not answer. */
    String scrape(@Nullable Figures read) {
        figures = read;
        readings.rosters.forEach(roster -> readings.of(roster.group()));
        executors.register(
                readings.rosters.stream()
                        .map(roster -> MultiGauge.Row.of(
                                Tags.of("group", roster.group()),
                                roster.routable().size()))
                        .toList(),
                true);
        return registry.scrape();
    }

    private void registerEngine() {
        String backlog = "Runs that this node holds in memory";
        gauge("backlog.runs", backlog, () -> readings.backlog.ahead(), "phase", "ahead");
        gauge("backlog.runs", backlog, () -> readings.backlog.waiting(), "phase", "waiting");
        gauge("backlog.runs", backlog, () -> readings.backlog.sent(), "phase", "sent");
        gauge("slow.pool.jobs", "Jobs on the slow trigger pool", () -> readings.backlog.slowJobs());
        gauge("lease.valid", "1 while this node holds a valid lease", () -> readings.lease.isValid() ? 1 : 0);
        gauge(
                "slices",
                "Slices that this node owns",
                () -> readings.lease.isValid() ? readings.lease.tenure().size() : 0);
        gauge("held", "1 while an operator holds all firing", () -> readings.lease.held() ? 1 : 0);
    }

    private void registerDatabase() {
        String connections = "This node's connections to the database";
        gauge("database.up", "1 if the database answered this scrape", () -> figures == null ? 0 : 1);
        gauge("database.connections", connections, stored(Figures::busyConnections), "state", "busy");
        gauge("database.connections", connections, stored(Figures::idleConnections), "state", "idle");
        gauge("nodes", "Nodes with a valid lease", stored(Figures::nodes));
        gauge(
                "schedule.lag.seconds",
                "How long the oldest unread instant has been due",
                stored(Figures::scheduleLagSeconds));
        gauge("alerts.open", "Open alerts", stored(Figures::openAlerts));
        gauge(
                "alert.deliveries.failing",
                "Alert messages that wait to be tried again",
                stored(Figures::failingDeliveries));
    }

    private Supplier<Number> stored(ToDoubleFunction<Figures> figure) {
        return () -> figures == null ? Double.NaN : figure.applyAsDouble(figures);
    }

    private void gauge(String name, String help, Supplier<Number> value, String... tags) {
        Gauge.builder("carillon." + name, value).description(help).tags(tags).register(registry);
    }
}
