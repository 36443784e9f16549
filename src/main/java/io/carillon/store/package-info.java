/**
 * All SQL. A store class holds no connection: each call takes the {@link io.carillon.store.Tx} to run in.
 *
 * <p>Runs begin and end only through the {@link io.carillon.store.Ledger}, and jobs change only through the {@link
 * io.carillon.store.JobWriter}. Whoever locks several slices locks them in order of id.
 */
@NullMarked
package io.carillon.store;

import org.jspecify.annotations.NullMarked;
