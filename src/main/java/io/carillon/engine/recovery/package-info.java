/**
 * Mending a database that has gone back in time, by a failover or a restore, from what the executors remember.
 *
 * <p>Until that is done no node has a lease on it, and running nodes' other sessions are refused, so nothing is sent and
 * no id is issued.
 */
@NullMarked
package io.carillon.engine.recovery;

import org.jspecify.annotations.NullMarked;
