package io.carillon.xxljob;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/** Asynchronous steps, one after another. */
public final class InTurn {
    private InTurn() {}

    /** Stops at the first failure. Halving the list keeps the stack shallow when steps complete at once. */
    public static <T> Future<Void> each(List<T> items, Function<T, Future<?>> step) {
        if (items.size() <= 1) {
            return items.isEmpty()
                    ? Future.succeededFuture()
                    : Future.succeededFuture(items.get(0))
                            .compose(item -> step.apply(item).mapEmpty());
        }
        int half = items.size() / 2;
        return each(items.subList(0, half), step).compose(done -> each(items.subList(half, items.size()), step));
    }
}
