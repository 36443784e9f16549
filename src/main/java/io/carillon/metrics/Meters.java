package io.carillon.metrics;

import io.carillon.core.run.RunState;
import io.carillon.input.Words;
import io.carillon.metrics.MetricStore.Figures;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Names every metric, and writes them out. The only class that touches Micrometer. Not safe to share. */
final class Meters {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Readings readings;
    private final MultiGauge executors;
    private @Nullable Figures figures;

    Meters(Readings readings) {
        this.readings = readings;
        executors = MultiGauge.builder("carillon.executors")
                .description("Executors that take runs")
                .register(registry);
        registerRuns();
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
        executors.register(
                readings.rosters.stream()
                        .map(roster -> MultiGauge.Row.of(
                                Tags.of("group", roster.group()),
                                roster.routable().size()))
                        .toList(),
                true);
        return registry.scrape();
    }

    private void registerRuns() {
        for (RunState state : RunState.values()) {
            if (state.isFinal()) {
                counter("runs", "Runs whose end this node stored", readings.runs(state), "state", Words.of(state));
            }
        }
        counter("retries", "Of those, the runs that get another attempt", readings.retries);
        histogram(
                "carillon_lateness_seconds", "From a scheduled instant to the start of its handler", readings.lateness);
        histogram("carillon_pre_read_seconds", "How long a pass of the pre-read took", readings.preRead);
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

    private void counter(String name, String help, LongAdder count, String... tags) {
        FunctionCounter.builder("carillon." + name, count, LongAdder::doubleValue)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    /** Micrometer has no histogram that reads counts kept elsewhere, so this goes to the registry beneath it. */
    private void histogram(String name, String help, Histogram histogram) {
        registry.getPrometheusRegistry()
                .register(() -> HistogramSnapshot.builder()
                        .name(name)
                        .help(help)
                        .dataPoint(HistogramSnapshot.HistogramDataPointSnapshot.builder()
                                .classicHistogramBuckets(
                                        ClassicHistogramBuckets.of(histogram.boundSeconds(), histogram.counts()))
                                .sum(histogram.sumSeconds())
                                .build())
                        .build());
    }
}
