/**
 * Prometheus metrics.
 *
 * <p>Runs are counted in plain adders from the start. Micrometer is loaded at the first scrape, so a node that nobody
 * scrapes does not pay for it. No metric has a label per job.
 */
@NullMarked
package io.carillon.alert.metrics;

import org.jspecify.annotations.NullMarked;
