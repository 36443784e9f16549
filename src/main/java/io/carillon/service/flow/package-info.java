/**
 * The use cases of flows, flow runs and backfills. Those that change something take a {@link io.carillon.service.Work},
 * so that several can share a transaction. Whatever can start a step takes an operator in the group of that step's job.
 */
@NullMarked
package io.carillon.service.flow;

import org.jspecify.annotations.NullMarked;
