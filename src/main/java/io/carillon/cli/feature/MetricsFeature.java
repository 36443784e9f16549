package io.carillon.cli.feature;

import io.carillon.alert.metrics.Metrics;
import io.carillon.api.routes.MetricsRoutes;

/** Prometheus metrics. Installed before the credentials that need the database, so that its token works without one. */
final class MetricsFeature implements Feature {
    @Override
    public void install(Parts parts, Additions add) {
        Metrics metrics = new Metrics(
                parts.vertx(), parts.backend().database(), parts.notices().nodeId());
        metrics.listen(parts.backend().bus());
        parts.backend().ledger().addListener(metrics.runCounter());
        add.routes(new MetricsRoutes(metrics).endpoints());
        add.openApi("metrics");
        String token = parts.config().metricsToken();
        if (token != null) {
            add.authenticator(MetricsRoutes.scraper(token, parts.config().basePath()));
        }
    }
}
