/** Nodes, their leases and slices, and the messages by which the rest of a node meets the engine. */
@NullMarked
package io.carillon.core.cluster;

import org.jspecify.annotations.NullMarked;
