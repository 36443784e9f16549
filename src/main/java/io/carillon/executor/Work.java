package io.carillon.executor;

import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A handler of either kind. */
sealed interface Work {
    record Async(AsyncHandler handler) implements Work {
        /** A handler that throws, or returns nothing, gives a failed future. */
        Future<?> start(RunContext run) {
            try {
                Future<?> end = handler.handle(run);
                return end == null
                        ? Future.failedFuture(new RunFailure("The handler returned null, not a Future"))
                        : end;
            } catch (Throwable e) {
                return Future.failedFuture(e);
            }
        }
    }

    record Blocking(BlockingHandler handler) implements Work {
        /** Returns what the handler threw, or null. */
        @Nullable
        Throwable perform(RunContext run) {
            try {
                handler.handle(run);
                return null;
            } catch (Throwable e) {
                return e;
            }
        }
    }

    /** Stands in for a handler that this executor does not have. */
    record Missing(String reason) implements Work {}
}
