package io.carillon.executor.impl.run;

import io.carillon.executor.AsyncHandler;
import io.carillon.executor.BlockingHandler;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A handler of either kind. */
public sealed interface HandlerWork {
    record Async(AsyncHandler handler) implements HandlerWork {
        /** A handler that throws, or returns nothing, gives a failed future. */
        public Future<?> start(RunContext run) {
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

    record Blocking(BlockingHandler handler) implements HandlerWork {
        /** Returns what the handler threw, or null. */
        @Nullable
        public Throwable perform(RunContext run) {
            try {
                handler.handle(run);
                return null;
            } catch (Throwable e) {
                return e;
            }
        }
    }

    /** Stands in for a handler that this executor does not have. */
    record Missing(String reason) implements HandlerWork {}
}
