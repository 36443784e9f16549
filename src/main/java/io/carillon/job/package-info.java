/** Saving, reading, pausing and deleting jobs, and how they stand. */
@NullMarked
package io.carillon.job;

import org.jspecify.annotations.NullMarked;
