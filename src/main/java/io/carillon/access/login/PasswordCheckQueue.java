package io.carillon.access.login;

import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Lets password checks through one at a time, so that each sees the failures before it, and bounds their queue. */
final class PasswordCheckQueue {
    private static final int MAX_WAITING = 64;

    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicReference<CompletableFuture<Void>> last =
            new AtomicReference<>(CompletableFuture.completedFuture(null));
    private final Vertx vertx;

    PasswordCheckQueue(Vertx vertx) {
        this.vertx = vertx;
    }

    <T> Future<T> pass(Supplier<Future<T>> check) {
        if (waiting.incrementAndGet() > MAX_WAITING) {
            waiting.decrementAndGet();
            return Future.failedFuture(new Refusal(Refusal.Kind.TOO_MANY, Phrase.of("access.tooManyLogins")));
        }
        CompletableFuture<Void> done = new CompletableFuture<>();
        return Future.fromCompletionStage(last.getAndSet(done), vertx.getOrCreateContext())
                .compose(turn -> check.get())
                .andThen(result -> {
                    waiting.decrementAndGet();
                    done.complete(null);
                });
    }
}
