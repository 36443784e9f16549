/**
 * Jobs, fires, runs, executors and their rules. Immutable and pure: no I/O, and time is an argument.
 *
 * <p>A type that users write has {@code read} and {@code toMap}, which are inverses; the API, job files and the
 * database all use that one form.
 */
@NullMarked
package io.carillon.model;

import org.jspecify.annotations.NullMarked;
