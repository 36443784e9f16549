/**
 * The executor that an application embeds. Start with {@link
 * io.carillon.executor.ExecutorVerticle}, or with {@link io.carillon.executor.StandaloneExecutor} outside Vert.x.
 *
 * <p>Invariants: a run's handler starts at most once; a run is reported only when its handler has really ended; a
 * result is kept until a scheduler has stored it, so a full executor refuses runs instead of dropping results. State
 * belongs to the verticle's context unless its class says otherwise, and none is static. The package needs nothing
 * beyond vertx-core, vertx-web, vertx-web-client and slf4j-api.
 */
@NullMarked
package io.carillon.executor;

import org.jspecify.annotations.NullMarked;
