/**
 * The fault harness: real processes, faults timed from a seed, and a verdict drawn from the handlers' own journals and
 * the public API.
 *
 * <p>The checker is pure, and works out the due instants without the scheduler's code. The harness reads the database
 * only to aim a fault, to confirm that it struck, and to know when to go on. All times are epoch milliseconds by {@link
 * io.carillon.faults.TrueClock}. Everything listens on loopback, and only processes that the harness started are ended.
 */
@NullMarked
package io.carillon.faults;

import org.jspecify.annotations.NullMarked;
