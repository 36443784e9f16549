package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class RunFailure extends RuntimeException {
    public RunFailure(String a) {}
}
