/**
 * Runs the real dispatch and the real executor's bookkeeping on one thread in virtual time, under faults drawn from a
 * seed. The database, the network, the leases, the pre-read and the handlers around them are models.
 */
@NullMarked
package io.carillon.simulation;

import org.jspecify.annotations.NullMarked;
