package io.carillon.executor.impl.run;

import io.carillon.protocol.PriorityLine;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The threads of blocking handlers. One more is woken only when no other is already on its way to the queue, so a
 * burst of short runs costs a few wake-ups rather than one each, and slow runs still spread to every thread.
 */
public final class Workers {
    private final int limit;
    private final ExecutorService threads;
    private final PriorityLine<Runnable> queue = new PriorityLine<>();
    private int busy;
    private boolean waking;

    public Workers(int limit, ThreadFactory factory) {
        this.limit = limit;
        this.threads = Executors.newCachedThreadPool(factory);
    }

    synchronized void submit(Runnable task, int priority) {
        queue.add(task, priority);
        recruit();
    }

    public synchronized void close() {
        queue.drain();
        threads.shutdown();
    }

    private void recruit() {
        if (!waking && busy < limit && !queue.isEmpty()) {
            waking = true;
            busy++;
            threads.execute(this::work);
        }
    }

    private void work() {
        synchronized (this) {
            waking = false;
        }
        try {
            for (Runnable task = next(); task != null; task = next()) {
                task.run();
            }
        } finally {
            retire();
        }
    }

    private synchronized @Nullable Runnable next() {
        Runnable task = queue.poll();
        recruit();
        return task;
    }

    private synchronized void retire() {
        busy--;
        recruit();
    }
}
