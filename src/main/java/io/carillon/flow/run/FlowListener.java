package io.carillon.flow.run;

import io.carillon.core.fire.FireListener;
import io.carillon.core.job.Job;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/**
 * Hears of flow runs that need a person although the flow's own run stays live, so that no {@link FireListener} would.
 * Called once for each, inside the transaction that brings it about.
 */
public interface FlowListener {
    /** {@code run} says why in its standing's message. Its standing's {@code fireId} is the flow's live run. */
    record Held(Job flow, FlowRun run) {}

    /** {@code step} waits in {@code run}. */
    record Approval(Job flow, FlowRun run, String step) {}

    /** Runs of ordered flows have failed, and hold back later ones. Giving one up later ends its fire as killed. */
    Future<?> held(Tx tx, List<Held> runs);

    default Future<?> awaitApproval(Tx tx, List<Approval> steps) {
        return Future.succeededFuture();
    }
}
