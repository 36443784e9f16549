package io.carillon.executor;

import io.vertx.core.Future;
import java.util.stream.Stream;

/** The two ways out: reports for runs that came in batches, and callbacks for those that came from an XXL-JOB admin. */
record Outboxes(Outbox reports, Outbox callbacks) {
    /** About half a minute of retries. */
    private static final int HOPELESS_REFUSALS = 120;

    void flush() {
        reports.flush();
        callbacks.flush();
    }

    boolean haveRoom() {
        return reports.hasRoom() && callbacks.hasRoom();
    }

    boolean areEmpty() {
        return reports.isEmpty() && callbacks.isEmpty();
    }

    /** Whether waiting is over: all is delivered, or the scheduler is up and keeps refusing it. */
    boolean areSettled() {
        return Stream.of(reports, callbacks).allMatch(box -> box.isEmpty() || box.refusals() >= HOPELESS_REFUSALS);
    }

    Future<Void> close() {
        return Future.join(reports.close(), callbacks.close()).mapEmpty();
    }
}
