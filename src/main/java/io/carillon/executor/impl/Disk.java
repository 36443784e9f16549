package io.carillon.executor.impl;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for file work. They are the executor's own, so a host whose worker pool is busy delays no result. */
public final class Disk {
    private static final int THREADS = 4;
    private static final int IDLE_SECONDS = 30;

    private final VerticleLoop loop;
    private final ThreadPoolExecutor threads;

    Disk(VerticleLoop loop, ThreadFactory factory) {
        this.loop = loop;
        threads = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                factory,
                new ThreadPoolExecutor.DiscardPolicy());
        threads.allowCoreThreadTimeOut(true);
    }

    /** The future completes on the context. */
    public <T> Future<T> call(Callable<T> task) {
        Promise<T> result = Promise.promise();
        threads.execute(() -> {
            try {
                T value = task.call();
                loop.execute(() -> result.complete(value));
            } catch (Throwable e) {
                loop.execute(() -> result.fail(e));
            }
        });
        return result.future();
    }

    public void execute(Runnable task) {
        threads.execute(task);
    }

    void close() {
        threads.shutdown();
    }
}
