package io.carillon.metrics;

import io.carillon.core.fire.FireListener;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A node's metrics. */
public final class Metrics {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final int DATABASE_SECONDS = 2;

    private final Vertx vertx;
    private final Database database;
    private final String nodeId;
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Readings readings = new Readings(registry);
    private @Nullable Gauges gauges;

    public Metrics(Vertx vertx, Database database, String nodeId) {
        this.vertx = vertx;
        this.database = database;
        this.nodeId = nodeId;
    }

    /** For the ledger. */
    public FireListener runCounter() {
        return readings;
    }

    public void listen(Bus bus) {
        readings.listen(bus);
    }

    /** In Prometheus's text format. It answers without the database too, which is when it is needed most. */
    public Future<String> scrape() {
        return database.session(tx -> MetricStore.read(tx, nodeId))
                .timeout(DATABASE_SECONDS, TimeUnit.SECONDS)
                .transform(figures -> vertx.executeBlocking(() -> write(figures.result()), false));
    }

    private synchronized String write(MetricStore.@Nullable Figures figures) {
        if (gauges == null) {
            gauges = new Gauges(registry, readings);
        }
        return gauges.scrape(figures);
    }
}
