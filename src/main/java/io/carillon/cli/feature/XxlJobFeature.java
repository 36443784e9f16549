package io.carillon.cli.feature;

import io.carillon.xxljob.ManagementRoutes;

/** XXL-JOB's management endpoints. */
final class XxlJobFeature implements Feature {
    @Override
    public void install(Parts parts, Additions add) {
        add.routes(new ManagementRoutes(parts.services(), AccessFeature.site(parts.config())).endpoints());
    }
}
