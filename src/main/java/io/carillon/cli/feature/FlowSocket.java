package io.carillon.cli.feature;

import io.carillon.model.LiveRun;
import io.carillon.store.FlowHost;
import io.carillon.store.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets the engine be made before the flow host, which needs the engine's clock and pool. */
final class FlowSocket implements FlowHost {
    private volatile @Nullable FlowHost host;

    void plug(FlowHost flows) {
        host = flows;
    }

    @Override
    public Future<?> begin(Tx tx, List<LiveRun> runs) {
        return host().begin(tx, runs);
    }

    @Override
    public Future<?> stop(Tx tx, List<LiveRun> runs) {
        return host().stop(tx, runs);
    }

    private FlowHost host() {
        return Objects.requireNonNull(host, "no feature runs flows");
    }
}
