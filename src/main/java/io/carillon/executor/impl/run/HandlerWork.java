package io.carillon.executor.impl.run;

import io.carillon.executor.AsyncHandler;
import io.carillon.executor.BlockingHandler;
import io.carillon.executor.RunContext;
import io.carillon.executor.StageHandler;
import io.carillon.input.Phrase;
import io.vertx.core.Future;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A handler of either kind. */
public sealed interface HandlerWork {
    /** Work of the same kind that does nothing. */
    default HandlerWork emptied() {
        return this instanceof Blocking ? new Blocking(run -> {}) : new Async(run -> Future.succeededFuture());
    }

    record Async(AsyncHandler handler) implements HandlerWork {
        public static Async of(StageHandler handler) {
            return new Async(run -> {
                CompletionStage<?> stage = handler.handle(run);
                if (stage == null) {
                    throw new BuiltInFailure(Phrase.of("executor.returnedNull", "CompletionStage"));
                }
                return Future.fromCompletionStage(stage)
                        .recover(error -> Future.failedFuture(
                                error instanceof CompletionException && error.getCause() != null
                                        ? error.getCause()
                                        : error));
            });
        }

        /** A handler that throws, or returns nothing, gives a failed future. */
        public Future<?> start(RunContext run) {
            try {
                Future<?> end = handler.handle(run);
                return end == null
                        ? Future.failedFuture(new BuiltInFailure(Phrase.of("executor.returnedNull", "Future")))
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
    record Missing(Phrase reason) implements HandlerWork {}
}
