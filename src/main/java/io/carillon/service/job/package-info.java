/**
 * Saving, finding, pausing and deleting jobs.
 *
 * <p>A call that touches several jobs does all or none. The graph of children never has a cycle.
 */
@NullMarked
package io.carillon.service.job;

import org.jspecify.annotations.NullMarked;
