package io.carillon.engine.signal;

import io.carillon.core.cluster.Lease;
import io.carillon.core.group.Executor;
import io.carillon.protocol.RunRequest;
import java.util.List;

/**
 * Runs whose routes are committed. They go in one request, or to a stock executor in one each.
 *
 * @param sentAt the database's time, in milliseconds, at which the sender held the lease
 */
public record Delivery(Executor executor, List<RunRequest> runs, long sentAt, Lease lease) {}
