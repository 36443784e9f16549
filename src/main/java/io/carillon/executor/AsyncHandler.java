package io.carillon.executor;

import io.vertx.core.Future;

/** Work that never blocks. It is called on the executor's event loop. */
@FunctionalInterface
public interface AsyncHandler {
    /**
     * Starts the run, which ends when the future completes. A {@code String} value becomes the result's message. A
     * failed future, or an exception, fails the run.
     */
    Future<?> handle(RunContext run) throws Exception;
}
