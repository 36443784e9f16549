package io.carillon.server;

import io.carillon.platform.host.CannotStart;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** What a command has opened. It is closed in reverse order, on a signal or when a later step of the start fails. */
public final class Lifetime implements AutoCloseable {
    /** Blocks until the thing is closed. */
    public interface Closer<T> {
        void close(T opened) throws Exception;
    }

    /** One for each verticle, whatever the cores, so that a large request never holds up the lease or the ring. */
    private static final int EVENT_LOOPS = 32;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final CompletableFuture<Boolean> ending = new CompletableFuture<>();

    /** One that SIGTERM and Ctrl-C end. */
    public static Lifetime ofProcess() {
        var lifetime = new Lifetime();
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::close, "carillon-stop"));
        return lifetime;
    }

    /** A signal that comes meanwhile waits for {@code open}, so that nothing half open is left behind. */
    public synchronized <T> T open(Supplier<T> open, Closer<T> closer) {
        if (ending.isDone()) {
            throw new CannotStart("stopped before the start was complete");
        }
        T thing = open.get();
        opened.push(() -> closer.close(thing));
        return thing;
    }

    public Vertx openVertx() {
        VertxOptions options = new VertxOptions().setEventLoopPoolSize(EVENT_LOOPS);
        return open(() -> Vertx.vertx(options), vertx -> vertx.close().await());
    }

    public void awaitEnd() {
        ending.join();
    }

    @Override
    public void close() {
        ending.complete(true);
        synchronized (this) {
            while (!opened.isEmpty()) {
                try {
                    opened.pop().close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(Lifetime.class).error("A step of the stop failed; going on", e);
                }
            }
        }
    }
}
