package io.carillon.executor;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.util.concurrent.CompletionException;

/** An executor on a small Vert.x of its own, for an application that has none: a Spring bean, a plain {@code main}. */
public final class StandaloneExecutor implements AutoCloseable {
    private final Vertx vertx;
    private final ExecutorVerticle verticle;
    private final String deployment;
    private boolean closed;

    private StandaloneExecutor(Vertx vertx, ExecutorVerticle verticle, String deployment) {
        this.vertx = vertx;
        this.verticle = verticle;
        this.deployment = deployment;
    }

    /** Blocks until the executor serves, and throws if it cannot. It keeps the JVM alive until it is closed. */
    public static StandaloneExecutor start(ExecutorVerticle verticle) {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setWorkerPoolSize(1));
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
