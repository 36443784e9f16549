/** A node: its wiring, and the order in which it starts and stops. */
@NullMarked
package io.carillon.server;

import org.jspecify.annotations.NullMarked;
