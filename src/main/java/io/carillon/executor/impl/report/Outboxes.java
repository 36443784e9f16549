package io.carillon.executor.impl.report;

import io.vertx.core.Future;
import java.util.stream.Stream;

/** The two ways out: reports for runs that came in batches, and callbacks for those that came from an XXL-JOB admin. */
public record Outboxes(Outbox reports, Outbox callbacks) {
    /** About half a minute of retries. */
    private static final int HOPELESS_REFUSALS = 120;

    public void flush() {
        reports.flush();
        callbacks.flush();
    }

    public boolean haveRoom() {
        return reports.hasRoom() && callbacks.hasRoom();
    }

    public boolean areEmpty() {
        return reports.isEmpty() && callbacks.isEmpty();
    }

    /** Whether waiting is over: all is delivered, or the scheduler is up and keeps refusing it. */
    public boolean areSettled() {
        return Stream.of(reports, callbacks).allMatch(box -> box.isEmpty() || box.refusals() >= HOPELESS_REFUSALS);
    }

    public Future<Void> close() {
        return Future.join(reports.close(), callbacks.close()).mapEmpty();
    }
}
