package io.carillon.cli.feature;

import io.carillon.api.routes.JobFileRoutes;

/** Jobs as code. */
record JobFileFeature(FlowFeature flows) implements Feature {
    @Override
    public void install(Parts parts, Additions add) {
        add.routes(new JobFileRoutes(parts.services(), flows.services()).endpoints());
        add.openApi("job-files");
    }
}
