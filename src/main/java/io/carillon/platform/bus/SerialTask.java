package io.carillon.platform.bus;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a task on request, never twice at once. Requests that come while it runs make one more run. A failure is logged
 * when it first appears, not on every repeat. Confined to one Vert.x context.
 */
public final class SerialTask {
    private static final Logger LOG = LoggerFactory.getLogger(SerialTask.class);

    private final String name;
    private final Supplier<Future<?>> task;
    private @Nullable Promise<Void> requested;
    private boolean running;
    private boolean failing;
    private boolean stopped;

    public SerialTask(String name, Supplier<Future<?>> task) {
        this.name = name;
        this.task = task;
    }

    public void wake() {
        pass();
    }

    /** Ends with the first run that starts after this call. */
    public Future<Void> pass() {
        if (requested == null) {
            requested = Promise.promise();
        }
        Future<Void> done = requested.future();
        run();
        return done;
    }

    /** No further run starts, and the failure of one under way is not news. */
    public void stop() {
        stopped = true;
    }

    private void run() {
        Promise<Void> done = requested;
        if (running || stopped || done == null) {
            return;
        }
        running = true;
        requested = null;
        Future.succeededFuture().compose(unused -> task.get().<Void>mapEmpty()).onComplete(result -> {
            running = false;
            report(result.cause());
            done.handle(result);
            run();
        });
    }

    private void report(@Nullable Throwable failure) {
        if (failure != null && !failing && !stopped) {
            LOG.warn("{} failed, and is tried again: {}", name, failure.toString());
            LOG.debug("The cause", failure);
        }
        failing = failure != null;
    }
}
