package io.carillon.engine.stock;

import io.carillon.core.group.Executor;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.engine.port.Time;
import io.vertx.core.Future;

/** A run that is marked as sent to a stock executor, and what its watch may do about it. */
public interface SentRun {
    LiveRun row();

    Executor executor();

    /** When this node sent it or took it over, by {@link Time#ticks}. */
    long sentAt();

    /** Whether the executor answered this node's request to run it. */
    boolean isConfirmed();

    /** Whether an earlier owner marked it as sent, or may have. */
    boolean isInherited();

    /** Whether somebody has asked for it to stop. */
    boolean isStopping();

    /** Whether the executor says that it has no run of the job. Never fails: no answer is a no. */
    Future<Boolean> isExecutorIdle();

    /** Whether it is still out on the route that is watched. */
    boolean isOut();

    /** Lets the job's next fire go, while this run stays live and awaits its result. */
    void freeTurn();

    /** Ends the run, which frees its job's turn. Does nothing if it has ended or moved on meanwhile. */
    void end(Outcome outcome);

    /** Has the run sent again, so call it only with proof. Does nothing if it has ended or moved on meanwhile. */
    void neverStarted();
}
