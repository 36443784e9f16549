package io.carillon.executor;

import java.util.concurrent.CompletionStage;

/** Work that never blocks, in the JDK's own types. It is called on the executor's event loop. */
@FunctionalInterface
public interface StageHandler {
    /**
     * Starts the run, which ends when the stage completes. A {@code String} value becomes the result's message. A
     * failed stage, or an exception, fails the run.
     */
    CompletionStage<?> handle(RunContext run) throws Exception;
}
