package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.engine.stock.SentRun;
import io.carillon.engine.stock.StockWatch;
import io.vertx.core.Future;
import java.util.function.Consumer;

/** A tracked run as a {@link StockWatch} sees it, for as long as it stays in {@code stage}. */
record WatchedRun(
        TrackedRun tracked,
        Stage stage,
        ExecutorQueue queue,
        Agenda agenda,
        Lanes lanes,
        Probes probes,
        Consumer<TrackedRun> notStarted)
        implements SentRun {
    @Override
    public LiveRun row() {
        return tracked.run;
    }

    @Override
    public Executor executor() {
        return queue.executor;
    }

    @Override
    public long sentAt() {
        return tracked.since();
    }

    @Override
    public boolean isConfirmed() {
        return stage.phase() == Phase.SENT;
    }

    @Override
    public boolean isInherited() {
        return tracked.is(TrackedRun.Mark.INHERITED);
    }

    @Override
    public boolean isStopping() {
        return tracked.stopReason != null;
    }

    @Override
    public Future<Boolean> isExecutorIdle() {
        return probes.isIdle(queue, tracked.run.jobId());
    }

    @Override
    public boolean isOut() {
        return tracked.stage() == stage;
    }

    @Override
    public void freeTurn() {
        if (isOut()) {
            lanes.leave(tracked);
            queue.freeSlot(tracked);
            agenda.pump(queue);
        }
    }

    @Override
    public void end(Outcome outcome) {
        if (isOut()) {
            agenda.end(tracked, outcome);
        }
    }

    @Override
    public void neverStarted() {
        if (isOut()) {
            notStarted.accept(tracked);
        }
    }
}
