/** The endpoints of groups, jobs, runs and the cluster. They read input, call one use case and shape its result. */
@NullMarked
package io.carillon.api.routes;

import org.jspecify.annotations.NullMarked;
