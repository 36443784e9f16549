package io.carillon.engine.dispatch;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** Lets a few calls be under way at once, and has the rest wait in order. */
final class CallLimiter {
    private final int atOnce;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int underWay;
    private boolean starting;

    CallLimiter(int atOnce) {
        this.atOnce = atOnce;
    }

    <T> Future<T> take(Supplier<Future<T>> call) {
        Promise<T> answer = Promise.promise();
        waiting.add(() -> call.get().onComplete(result -> {
            underWay--;
            answer.handle(result);
            start();
        }));
        start();
        return answer.future();
    }

    private void start() {
        // A call may end at once, and must not recurse.
        if (starting) {
            return;
        }
        starting = true;
        while (underWay < atOnce && !waiting.isEmpty()) {
            underWay++;
            waiting.remove().run();
        }
        starting = false;
    }
}
