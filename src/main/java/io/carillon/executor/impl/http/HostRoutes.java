package io.carillon.executor.impl.http;

import io.carillon.input.Words;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One path on each of the application's routers. A route is made at once, so that it keeps its place among the
 * application's own, and passes requests on until an executor serves. Any thread may use it.
 */
public final class HostRoutes {
    private @Nullable String path;
    private volatile @Nullable MountedCalls target;

    public synchronized void add(Router router, String given) {
        String plain = given.replaceFirst("/$", "");
        if (!plain.matches("(/[\\w.~-]+)+")) {
            throw new IllegalArgumentException("Expected a path such as /carillon; got " + Words.quote(given));
        }
        if (path != null && !path.equals(plain)) {
            throw new IllegalArgumentException("An executor has one path on all routers, and this one's is " + path);
        }
        path = plain;
        router.route(plain + "/*")
                .handler(http -> forward(http, Router::handleContext))
                .failureHandler(http -> forward(http, Router::handleFailure));
    }

    /** Null if the executor is on no router. */
    public synchronized @Nullable String path() {
        return path;
    }

    public void leadTo(@Nullable MountedCalls calls) {
        target = calls;
    }

    private void forward(RoutingContext http, BiConsumer<Router, RoutingContext> how) {
        MountedCalls mounted = target;
        Router calls = mounted == null ? null : mounted.calls();
        if (calls == null) {
            http.next();
        } else {
            how.accept(calls, http);
        }
    }
}
