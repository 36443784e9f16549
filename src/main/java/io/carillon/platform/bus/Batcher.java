package io.carillon.platform.bus;

import io.carillon.input.Phrase;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Does one batch of work at a time: at once when idle, and with all that gathered meanwhile when busy. Confined to one
 * Vert.x context.
 */
public final class Batcher<T, R> {
    private record Waiting<T, R>(T item, int weight, Promise<R> done) {}

    private final Function<List<T>, Future<List<R>>> work;
    private final ToIntFunction<T> weigher;
    private final int batchWeight;
    private final int queueWeight;
    private int overlapWeight = Integer.MAX_VALUE;
    private final Deque<Waiting<T, R>> queue = new ArrayDeque<>();
    private int queued;
    private int working;

    /** {@code work} gives one result for each item, in order. Past {@code queueWeight}, items are refused. */
    public Batcher(
            ToIntFunction<T> weigher, int batchWeight, int queueWeight, Function<List<T>, Future<List<R>>> work) {
        this.weigher = weigher;
        this.batchWeight = batchWeight;
        this.queueWeight = queueWeight;
        this.work = work;
    }

    /** Lets a second batch start beside the first once this much waits. */
    public Batcher<T, R> overlappingAt(int weight) {
        overlapWeight = weight;
        return this;
    }

    public Future<R> submit(T item) {
        if (queued >= queueWeight) {
            return Future.failedFuture(new Overloaded(Phrase.of("http.busy")));
        }
        Waiting<T, R> waiting = new Waiting<>(item, weigher.applyAsInt(item), Promise.promise());
        queue.add(waiting);
        queued += waiting.weight();
        flush();
        return waiting.done().future();
    }

    private void flush() {
        if (queue.isEmpty() || working >= (queued >= overlapWeight ? 2 : 1)) {
            return;
        }
        working++;
        List<Waiting<T, R>> batch = new ArrayList<>();
        for (int limit = queued - batchWeight; queued > limit && !queue.isEmpty(); ) {
            Waiting<T, R> next = queue.remove();
            queued -= next.weight();
            batch.add(next);
        }
        Future.succeededFuture(batch.stream().map(Waiting::item).toList())
                .compose(work)
                .onComplete(results -> {
                    working--;
                    for (int i = 0; i < batch.size(); i++) {
                        batch.get(i)
                                .done()
                                .complete(results.succeeded() ? results.result().get(i) : null, results.cause());
                    }
                    flush();
                });
    }
}
