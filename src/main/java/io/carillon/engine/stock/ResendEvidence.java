package io.carillon.engine.stock;

import io.carillon.core.run.LiveRun;
import io.vertx.core.Future;
import java.util.Optional;

/** What the cluster knows that could justify sending a run to a stock executor again. */
public interface ResendEvidence {
    /** A run that the executor had finished before the one in question was marked as sent. */
    record EarlierRun(long id, long scheduledAt) {}

    /** Empty unless there is one, and the node that marked this run as sent has certainly gone. */
    Future<Optional<EarlierRun>> earlierRunIfSenderGone(LiveRun run);
}
