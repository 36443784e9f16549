package io.carillon.service;

import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The guards that features have added. */
public final class Guards {
    private final List<Guard> guards = new CopyOnWriteArrayList<>();

    public void add(Guard guard) {
        guards.add(guard);
    }

    /** Puts the question to each in turn, until one fails. */
    public Future<Void> ask(Function<Guard, Future<?>> question) {
        Future<Void> asked = Future.succeededFuture();
        for (Guard guard : guards) {
            asked = asked.compose(passed -> question.apply(guard).mapEmpty());
        }
        return asked;
    }
}
