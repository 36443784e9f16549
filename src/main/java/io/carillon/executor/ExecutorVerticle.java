package io.carillon.executor;

import io.carillon.executor.impl.ExecutorLocation;
import io.carillon.executor.impl.Instance;
import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.executor.impl.http.CallListener;
import io.carillon.executor.impl.http.HostRoute;
import io.carillon.executor.impl.http.OwnServer;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.input.Words;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs a group's jobs inside a Vert.x application. Add handlers, then deploy it:
 *
 * <pre>{@code
 * vertx.deployVerticle(new ExecutorVerticle(config)
 *         .handler("ping", run -> client.get("/ping").send())
 *         .blockingHandler("settle", run -> settle(run.jobParam())));
 * }</pre>
 *
 * <p>Deployment succeeds once the executor serves; it registers as soon as a scheduler answers. Undeploying drains it:
 * queued runs are handed back, running ones finish, and their results are delivered or spooled.
 */
public final class ExecutorVerticle extends VerticleBase {
    private final Settings settings;
    private final Map<String, HandlerWork> handlers = new ConcurrentHashMap<>();
    private final AtomicBoolean deployed = new AtomicBoolean();
    private volatile @Nullable CallListener hostRoute;
    private volatile @Nullable Instance instance;
    private volatile @Nullable String address;

    /** Takes the JSON form of {@link ExecutorOptions}, and throws if a key is unknown or a value is wrong. */
    public ExecutorVerticle(JsonObject config) {
        this(new ExecutorOptions(config));
    }

    /** Throws if an option is missing or wrong, naming it. */
    public ExecutorVerticle(ExecutorOptions options) {
        settings = options.check();
    }

    /** Adds a handler that runs on the event loop and must not block. Jobs refer to it by name. */
    public ExecutorVerticle handler(String name, AsyncHandler handler) {
        return add(name, new HandlerWork.Async(Objects.requireNonNull(handler, "handler")));
    }

    /** Adds a handler that runs on a worker thread, and may block and throw. Jobs refer to it by name. */
    public ExecutorVerticle blockingHandler(String name, BlockingHandler handler) {
        return add(name, new HandlerWork.Blocking(Objects.requireNonNull(handler, "handler")));
    }

    /**
     * Serves under a path of the application's router, such as {@code /carillon}, instead of on a port of its own. The
     * options must give the application's {@code port} or its {@code address}. Call this before adding routes that
     * would take the path first, such as a login check: the executor checks the group's token itself.
     */
    public ExecutorVerticle mountOn(Router router, String path) {
        requireUndeployed();
        hostRoute = new HostRoute(router, path);
        return this;
    }

    /**
     * The URL that this executor advertises, ending in a slash.
     *
     * @throws IllegalStateException if it has not started
     */
    public String address() {
        String known = address;
        if (known == null) {
            throw new IllegalStateException("The executor has no address until it has been deployed");
        }
        return known;
    }

    @Override
    public Future<?> start() {
        if (!deployed.compareAndSet(false, true)) {
            return Future.failedFuture(
                    new IllegalStateException("This executor is deployed already; make a second one"));
        }
        VerticleLoop loop =
                new VerticleLoop(context, Clock.systemUTC(), () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
        CallListener listener = Objects.requireNonNullElseGet(hostRoute, OwnServer::new);
        return vertx.executeBlocking(() -> ExecutorLocation.prepare(settings), false)
                .compose(location -> open(new Instance(loop, settings, location, listener, handlers)))
                .onFailure(error -> deployed.set(false));
    }

    @Override
    public Future<?> stop() {
        Instance running = instance;
        instance = null;
        return running == null ? Future.succeededFuture() : running.drain().andThen(drained -> deployed.set(false));
    }

    private Future<String> open(Instance starting) {
        return starting.open().andThen(opened -> {
            instance = opened.succeeded() ? starting : null;
            address = opened.result();
        });
    }

    private ExecutorVerticle add(String name, HandlerWork work) {
        requireUndeployed();
        if (name.isBlank() || !name.equals(name.strip())) {
            throw new IllegalArgumentException("A handler's name must not be blank or have spaces around it");
        }
        if (handlers.putIfAbsent(name, work) != null) {
            throw new IllegalArgumentException("There is already a handler named " + Words.quote(name));
        }
        return this;
    }

    private void requireUndeployed() {
        if (deployed.get()) {
            throw new IllegalStateException("Set the executor up before deploying it");
        }
    }
}
