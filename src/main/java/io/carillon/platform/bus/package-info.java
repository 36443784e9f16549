/**
 * Typed event-bus addresses, and helpers for the work that arrives on them.
 *
 * <p>The bus is local to one node and passes references, so every message is immutable. It has no back-pressure: a
 * sender bounds its own work in flight.
 */
@NullMarked
package io.carillon.platform.bus;

import org.jspecify.annotations.NullMarked;
