package io.carillon.engine.signal;

import io.carillon.bus.Lease;
import io.carillon.model.Executor;
import io.carillon.protocol.RunRequest;
import java.util.List;

/**
 * One request's worth of runs, whose routes are committed. A stock executor takes a single run.
 *
 * @param sentAt the database's time, in milliseconds, at which the sender held the lease
 */
public record Delivery(Executor executor, List<RunRequest> runs, long sentAt, Lease lease) {}
