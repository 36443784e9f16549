/**
 * The verticles that take a fire from its schedule to an executor and its result back, joined only by the event bus.
 *
 * <p>A run's row, with the executor instance that it is meant for, commits before the run is sent. Only the node that
 * leases a job's slice sends or withdraws its runs. What the engine holds in memory is a cache of the live table: after
 * any commit of unknown outcome it gives the slices up and takes them again.
 */
@NullMarked
package io.carillon.engine;

import org.jspecify.annotations.NullMarked;
