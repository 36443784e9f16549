package io.carillon.cli.feature;

import io.carillon.alert.AlertPace;
import io.carillon.alert.Alerting;
import io.carillon.alert.channel.Links;
import io.carillon.api.routes.AlertChannelRoutes;
import io.carillon.api.routes.AlertRoutes;
import io.carillon.cli.config.ServerConfig;
import io.carillon.service.Backend;
import io.carillon.service.alert.AlertChannels;
import io.carillon.service.alert.AlertRulesGuard;
import io.carillon.service.alert.Alerts;
import java.util.Objects;

/** Alerts, their channels and the outbound heartbeat. */
public final class AlertFeature implements Feature {
    /** A system property by which tests divide the waits of {@link AlertPace}. */
    public static final String SPEEDUP = "carillon.alerts.speedup";

    private final FlowFeature flows;

    AlertFeature(FlowFeature flows) {
        this.flows = flows;
    }

    @Override
    public void install(Parts parts, Additions add) {
        Backend backend = parts.backend();
        ServerConfig config = parts.config();
        Links links = new Links(Objects.toString(config.publicUrl(), parts.url()));
        AlertPace pace = AlertPace.USUAL.dividedBy(Integer.getInteger(SPEEDUP, 1));
        Alerting alerting = new Alerting(
                parts.vertx(),
                new Alerting.Parts(
                        backend.bus(),
                        backend.database(),
                        backend.jobs(),
                        parts.notices().nodeId(),
                        backend.clock()),
                new Alerting.Settings(links, config.heartbeatUrl(), config.retention(), pace));
        backend.ledger().addListener(alerting.raiser());
        flows.addListener(alerting.raiser());
        alerting.verticles().forEach(add::verticle);
        add.guard(new AlertRulesGuard());
        add.routes(new AlertRoutes(new Alerts(backend)).endpoints());
        add.routes(new AlertChannelRoutes(new AlertChannels(backend, alerting)).endpoints());
        add.openApi("alerts");
    }
}
