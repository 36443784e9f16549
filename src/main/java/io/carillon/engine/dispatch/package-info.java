/**
 * The owner's view of its live runs, and every decision between the ring and an executor's result: overlap, routing,
 * sending, stopping and loss. All of it runs on one event loop.
 *
 * <p>A run is sent only to the executor that its committed row names. It is routed anew only when it is certain not to
 * have started: it was never sent, its send never connected, or the executor promised so. Classes here hand work to each
 * other through the {@code Agenda}, never by calling back. The world outside is reached only through {@code engine.port}.
 */
@NullMarked
package io.carillon.engine.dispatch;

import org.jspecify.annotations.NullMarked;
