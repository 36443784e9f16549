/**
 * A node's membership of the cluster: its lease, its share of the slices, and the database's clock.
 *
 * <p>The node believes its lease to end sooner than the database does, and stops sending for a slice before it frees it.
 */
@NullMarked
package io.carillon.engine.lease;

import org.jspecify.annotations.NullMarked;
