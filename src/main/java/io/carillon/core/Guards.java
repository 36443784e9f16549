package io.carillon.core;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/** The guards of all features. */
public record Guards(List<Guard> guards) {
    /** Puts the question to each in turn, until one fails. */
    public Future<Void> ask(Function<Guard, Future<?>> question) {
        Future<Void> asked = Future.succeededFuture();
        for (Guard guard : guards) {
            asked = asked.compose(passed -> question.apply(guard).mapEmpty());
        }
        return asked;
    }
}
