package io.carillon.executor;

/** The signatures of release 0.1.0. */
@FunctionalInterface
public interface AsyncHandler {
    io.vertx.core.Future<?> handle(RunContext a) throws Exception;
}
