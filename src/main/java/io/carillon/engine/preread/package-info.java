/**
 * Reads what is due from the database and hands it to dispatch.
 *
 * <p>A schedule advances in the same transaction that stores its runs, under the row lock of its slice, so no instant
 * exists only in memory.
 */
@NullMarked
package io.carillon.engine.preread;

import org.jspecify.annotations.NullMarked;
