package io.carillon.core.fire;

import io.carillon.core.run.EndedRun;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/**
 * Acts on ended runs inside the transaction that ends them, so exactly once. It is called for every batch of results,
 * on any event loop: it must be quick and make no query when nothing concerns it. It may call the ledger again.
 */
@FunctionalInterface
public interface FireListener {
    /** {@code fires} are those that {@code runs} completed; a run that is retried completes none. */
    Future<?> ended(Tx tx, List<EndedRun> runs, List<EndedFire> fires);
}
