package io.carillon.store;

import io.carillon.model.EndedFire;
import io.carillon.model.EndedRun;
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
