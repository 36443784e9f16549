package io.carillon.executor;

/** The signatures of release 0.1.0. */
@FunctionalInterface
public interface BlockingHandler {
    void handle(RunContext a) throws Exception;
}
