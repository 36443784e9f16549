package io.carillon.cli.feature;

import io.carillon.api.routes.CalendarRoutes;
import io.carillon.api.routes.FlowRoutes;
import io.carillon.api.routes.FlowRunRoutes;
import io.carillon.flow.FlowRunner;
import io.carillon.service.Backend;
import io.carillon.service.PurgeVerticle;
import io.carillon.service.Services;
import io.carillon.service.flow.FlowServices;
import io.carillon.store.FlowListener;
import io.carillon.store.FlowRunStore;
import io.carillon.store.FlowVersions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Flows, calendars and backfills. Features that are installed after it may use what it has made. */
final class FlowFeature implements Feature {
    private @Nullable FlowRunner runner;
    private @Nullable FlowServices flows;

    @Override
    public void install(Parts parts, Additions add) {
        Backend backend = parts.backend();
        Services services = parts.services();
        FlowVersions versions = new FlowVersions();
        runner = new FlowRunner(backend.jobs(), backend.ledger(), versions);
        flows = FlowServices.of(services, add.guards(), versions, runner.controls());
        backend.ledger().addListener(runner);
        add.flowHost(runner);
        add.routes(new FlowRoutes(services, flows).endpoints());
        add.routes(new FlowRunRoutes(services, flows).endpoints());
        add.routes(new CalendarRoutes(services, flows.calendars()).endpoints());
        add.openApi("flows");
        add.openApi("calendars");
        add.verticle(new PurgeVerticle(
                "Removing old flow runs",
                backend.database(),
                tx -> FlowRunStore.purge(tx, parts.config().retention())));
        add.sample(new FlowSample(services, flows));
    }

    void addListener(FlowListener listener) {
        Objects.requireNonNull(runner, "flows are not installed yet").addListener(listener);
    }

    FlowServices services() {
        return Objects.requireNonNull(flows, "flows are not installed yet");
    }
}
