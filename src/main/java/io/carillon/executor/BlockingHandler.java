package io.carillon.executor;

/** Work that may block. It is called on a worker thread, which is interrupted if the run is cancelled. */
@FunctionalInterface
public interface BlockingHandler {
    /** Returning is success, and throwing is failure. */
    void handle(RunContext run) throws Exception;
}
