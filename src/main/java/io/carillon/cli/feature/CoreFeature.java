package io.carillon.cli.feature;

import io.carillon.api.routes.ClusterRoutes;
import io.carillon.api.routes.ExecutorRoutes;
import io.carillon.api.routes.GroupRoutes;
import io.carillon.api.routes.JobRoutes;
import io.carillon.api.routes.RunRoutes;
import io.carillon.service.PurgeVerticle;
import io.carillon.service.Services;
import io.carillon.store.AuditStore;
import java.util.List;

/** Groups, jobs, runs and the cluster. */
final class CoreFeature implements Feature {
    @Override
    public void install(Parts parts, Additions add) {
        Services services = parts.services();
        add.routes(new ExecutorRoutes(services.executorCalls()).endpoints());
        add.routes(new GroupRoutes(services).endpoints());
        add.routes(new JobRoutes(services).endpoints());
        add.routes(new RunRoutes(services).endpoints());
        add.routes(new ClusterRoutes(services, parts.engine()::isReady).endpoints());
        List.of("base", "groups", "jobs", "runs", "cluster").forEach(add::openApi);
        add.verticle(services.triggers().verticle());
        add.verticle(new PurgeVerticle(
                "Purging the audit trail",
                parts.backend().database(),
                tx -> AuditStore.purgeTriggers(tx, parts.config().retention())));
    }
}
