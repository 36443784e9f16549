package io.carillon.core.fire;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Starts fires on the node that owns their jobs. Their rows are written once, already routed, where {@link
 * FireLedger#start} has the owner write each twice more: to take it in, and to route it.
 */
public interface Handover {
    /** Stores fires and gives them, in order, with their ids. Call it once, after taking all other locks. */
    interface Starter {
        Future<List<Fire>> start(List<NewFire> fires);
    }

    /** Runs the work in a transaction, at most once, and then gives the engine the fires that it started. */
    Future<?> transaction(BiFunction<Tx, Starter, Future<?>> work);
}
