package io.carillon.cli.feature;

import io.carillon.alert.AlertPace;
import io.carillon.alert.Alerting;
import io.carillon.alert.channel.Links;
import io.carillon.api.routes.AlertChannelRoutes;
import io.carillon.api.routes.AlertRoutes;
import io.carillon.cli.config.ServerConfig;
import io.carillon.service.Backend;
import io.carillon.service.PurgeVerticle;
import io.carillon.service.alert.AlertChannels;
import io.carillon.service.alert.AlertRulesGuard;
import io.carillon.service.alert.Alerts;
import io.carillon.store.AlertStore;
import java.util.Objects;

/** Alerts, their channels and the outbound heartbeat. */
record AlertFeature(FlowFeature flows, AlertPace pace) implements Feature {

    @Override
    public void install(Parts parts, Additions add) {
        Backend backend = parts.backend();
        ServerConfig config = parts.config();
        Links links = new Links(Objects.toString(config.publicUrl(), parts.url()));
        Alerting alerting = new Alerting(
                parts.vertx(),
                new Alerting.Parts(
                        backend.bus(),
                        backend.database(),
                        backend.jobs(),
                        parts.notices().nodeId(),
                        backend.clock()),
                new Alerting.Settings(links, config.heartbeatUrl(), backend.zone(), pace));
        backend.ledger().addListener(alerting.raiser());
        flows.addListener(alerting.raiser());
        alerting.verticles().forEach(add::verticle);
        add.verticle(new PurgeVerticle(
                "Removing old alerts", backend.database(), tx -> AlertStore.purge(tx, config.retention())));
        add.guard(new AlertRulesGuard());
        add.routes(new AlertRoutes(new Alerts(backend)).endpoints());
        add.routes(new AlertChannelRoutes(new AlertChannels(backend, alerting)).endpoints());
        add.openApi("alerts");
    }
}
