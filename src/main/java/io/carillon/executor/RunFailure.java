package io.carillon.executor;

/** Fails a run with exactly this message. Any other exception is reported with its class, and its trace is logged. */
public final class RunFailure extends RuntimeException {
    /** The message is what operators see as the reason. */
    public RunFailure(String message) {
        super(message, null, false, false);
    }
}
