package io.carillon.core.fire;

import io.carillon.core.run.LiveRun;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/**
 * Stands where an executor would for the runs of a flow. Called inside the owner's transaction, on its event loop. Such
 * a run stays live until the host ends it through {@link FireLedger#end}.
 */
public interface FlowHost {

    /** These runs became {@code running} in this transaction, which happens once to each. */
    Future<?> begin(Tx tx, List<LiveRun> runs);

    /** Somebody asked these running runs to stop; each has its reason. May be called again for a run. */
    Future<?> stop(Tx tx, List<LiveRun> runs);
}
