package io.carillon.cli.feature;

import io.carillon.access.Principal;
import io.vertx.core.Future;

/** Sample data for {@code demo}, added in the order of the features once the node and its executors run. */
@FunctionalInterface
public interface Sample {
    /** The two groups, each with one executor. They and the sample jobs exist before any feature's sample is added. */
    String BILLING = "billing";

    String REPORTS = "reports";

    Future<?> add(Principal who);
}
