/**
 * What the engine and every feature share: jobs, fires, runs and groups with their stores, and the transaction in
 * which a use case works.
 *
 * <p>Runs begin and end only through the {@link io.carillon.core.fire.FireLedger}, and jobs change only through the
 * {@link io.carillon.core.job.JobWriter}. Whoever locks several slices locks them in order of id.
 */
@NullMarked
package io.carillon.core;

import org.jspecify.annotations.NullMarked;
