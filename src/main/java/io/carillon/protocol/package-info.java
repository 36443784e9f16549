/**
 * The messages between a scheduler and an executor: XXL-JOB's protocol, plus extra fields and batch calls.
 *
 * <p>Times are epoch milliseconds, and 0 means unknown. Readers ignore unknown fields, and refuse a missing or
 * ill-typed one with an {@link io.carillon.input.InvalidInput}. Writers leave out defaults. Text that an executor
 * reports is storable once it has been read.
 */
@NullMarked
package io.carillon.protocol;

import org.jspecify.annotations.NullMarked;
