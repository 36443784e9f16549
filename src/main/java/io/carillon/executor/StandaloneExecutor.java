package io.carillon.executor;

import io.carillon.executor.impl.run.HandlerWork;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/**
 * An executor with threads of its own, for any application that is not on Vert.x 5:
 *
 * <pre>{@code
 * var executor = StandaloneExecutor.builder(options)
 *         .blockingHandler("settle", run -> settle(run.jobParam()))
 *         .start();
 * }</pre>
 */
public final class StandaloneExecutor implements AutoCloseable {
    /** Gathers the handlers. Jobs refer to them by name. */
    public static final class Builder {
        private final ExecutorVerticle verticle;

        private Builder(ExecutorOptions options) {
            verticle = new ExecutorVerticle(options);
        }

        /** Adds a handler that must not block, and whose run ends when its stage completes. */
        public Builder handler(String name, StageHandler handler) {
            verticle.handler(
                    name,
                    HandlerWork.Async.of(Objects.requireNonNull(handler, "handler"))
                            .handler());
            return this;
        }

        /** Adds a handler that runs on a worker thread, and may block and throw. */
        public Builder blockingHandler(String name, BlockingHandler handler) {
            verticle.blockingHandler(name, handler);
            return this;
        }

        /** Blocks until the executor serves, and throws if it cannot. It keeps the JVM alive until it is closed. */
        public StandaloneExecutor start() {
            return StandaloneExecutor.start(verticle);
        }
    }

    private final Vertx vertx;
    private final ExecutorVerticle verticle;
    private final String deployment;
    private boolean closed;

    private StandaloneExecutor(Vertx vertx, ExecutorVerticle verticle, String deployment) {
        this.vertx = vertx;
        this.verticle = verticle;
        this.deployment = deployment;
    }

    /** Throws if an option is missing or wrong, naming it. */
    public static Builder builder(ExecutorOptions options) {
        return new Builder(options);
    }

    /** As {@link Builder#start}, for a verticle that has its handlers. */
    public static StandaloneExecutor start(ExecutorVerticle verticle) {
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
        try {
            return new StandaloneExecutor(vertx, verticle, await(vertx.deployVerticle(verticle)));
        } catch (RuntimeException e) {
            await(vertx.close());
            throw e;
        }
    }

    /** The URL that the executor advertises. */
    public String address() {
        return verticle.address();
    }

    /** How the executor stands with its scheduler. */
    public ExecutorStatus status() {
        return verticle.status();
    }

    /** Drains the executor, and blocks until it has stopped. Closing again does nothing. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            // Not one chain of futures, whose last step would need the event loop that has just closed.
            try {
                await(vertx.undeploy(deployment));
            } finally {
                await(vertx.close());
            }
        }
    }

    /** Not {@code Future.await}, which an interrupt would cut short in the middle of a drain. */
    private static <T> T await(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
