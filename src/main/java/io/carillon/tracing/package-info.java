/**
 * Sends fires to an OpenTelemetry collector. A fire outlives requests and moves between nodes, so no node holds a span
 * open. Ids are worked out from the fire's and the run's, and the node that stores an end sends the whole span.
 */
@NullMarked
package io.carillon.tracing;

import org.jspecify.annotations.NullMarked;
