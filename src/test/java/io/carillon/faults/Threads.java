package io.carillon.faults;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The harness blocks on plain threads, none of which keeps the JVM alive. */
final class Threads {
    private Threads() {}

    static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            Thread thread = new Thread(task, "faults");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Takes the items in order, so many at a time, and waits for all. */
    static <T> void each(List<T> items, int atOnce, Consumer<T> work) {
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                work.accept(items.get(i));
            }
        };
        CompletableFuture.allOf(Stream.generate(() -> start(worker))
                        .limit(Math.min(atOnce, items.size()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    static <T> void each(List<T> items, Consumer<T> work) {
        each(items, items.size(), work);
    }
}
