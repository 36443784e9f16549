package io.carillon.faults;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Repeats some work in the background, with a number that is new each time, until it is closed. */
final class Ticker implements AutoCloseable {
    private final AtomicInteger ticks = new AtomicInteger();
    private final List<CompletableFuture<Void>> workers;
    private volatile boolean closed;

    Ticker(int threads, long pauseMs, IntConsumer work) {
        workers = Stream.generate(() -> Threads.start(() -> {
                    while (!closed) {
                        work.accept(ticks.getAndIncrement());
                        TrueClock.sleep(pauseMs);
                    }
                }))
                .limit(threads)
                .toList();
    }

    /** Waits for the work in hand, and throws if any has failed. */
    @Override
    public void close() {
        closed = true;
        workers.forEach(CompletableFuture::join);
    }
}
