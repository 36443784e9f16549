package io.carillon.executor;

import io.carillon.executor.impl.Instance;
import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.SharedExecutor;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.executor.impl.http.HostRoutes;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.input.Words;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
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
    private final Map<Context, SharedExecutor.Member> deployments = new HashMap<>();
    private final HostRoutes routes = new HostRoutes();
    private SharedExecutor shared = new SharedExecutor();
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
     *
     * <p>In a verticle that is deployed with several instances, either call this on one executor for every instance's
     * router, before or after deploying it, or let each instance make, mount and deploy its own. Those with the same
     * port and path then act as one executor, with the handlers of the first.
     */
    public synchronized ExecutorVerticle mountOn(Router router, String path) {
        if (routes.path() == null && !deployments.isEmpty()) {
            throw new IllegalStateException(
                    "This executor already serves on a port of its own; mount it on a first router before deploying it");
        }
        routes.add(router, path);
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

    /** How the executor stands with its scheduler. Any thread may ask. */
    public synchronized ExecutorStatus status() {
        Instance instance = shared.instance();
        return instance == null ? new ExecutorStatus(ExecutorStatus.State.STOPPED, null, 0) : instance.status();
    }

    @Override
    public synchronized Future<?> start() {
        String path = routes.path();
        if (path == null && !deployments.isEmpty()) {
            return Future.failedFuture(
                    new IllegalStateException("This executor is deployed already; make a second one"));
        }
        // Not the field, which a second deployment of this object on another thread may just have set.
        Context own = Vertx.currentContext();
        VerticleLoop loop =
                new VerticleLoop(own, Clock.systemUTC(), () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
        SharedExecutor.Member member = new SharedExecutor.Member(loop, settings, Map.copyOf(handlers));
        if (path != null) {
            shared = SharedExecutor.mounted(own.owner(), settings, path);
            routes.leadTo(shared.mountedCalls());
        }
        deployments.put(own, member);
        return shared.join(member)
                .onSuccess(instance -> address = instance.address())
                .recover(error -> {
                    forget(own);
                    return Future.failedFuture(error);
                });
    }

    @Override
    public synchronized Future<?> stop() {
        Context own = Vertx.currentContext();
        SharedExecutor.Member member = deployments.get(own);
        return member == null ? Future.succeededFuture() : shared.leave(member).andThen(left -> forget(own));
    }

    private synchronized void forget(Context deployment) {
        deployments.remove(deployment);
    }

    private synchronized ExecutorVerticle add(String name, HandlerWork work) {
        if (!deployments.isEmpty()) {
            throw new IllegalStateException("Set the executor up before deploying it");
        }
        if (name.isBlank() || !name.equals(name.strip())) {
            throw new IllegalArgumentException("A handler's name must not be blank or have spaces around it");
        }
        if (handlers.putIfAbsent(name, work) != null) {
            throw new IllegalArgumentException("There is already a handler named " + Words.quote(name));
        }
        return this;
    }
}
