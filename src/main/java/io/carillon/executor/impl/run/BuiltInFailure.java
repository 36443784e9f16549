package io.carillon.executor.impl.run;

import io.carillon.input.Phrase;

/** Fails a run for a reason of the executor's own, which the scheduler can show in its reader's language. */
public final class BuiltInFailure extends RuntimeException {
    private final Phrase reason;

    public BuiltInFailure(Phrase reason) {
        super(reason.toString(), null, false, false);
        this.reason = reason;
    }

    Phrase reason() {
        return reason;
    }
}
