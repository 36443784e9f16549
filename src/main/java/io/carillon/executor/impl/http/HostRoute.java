package io.carillon.executor.impl.http;

import io.carillon.executor.impl.ExecutorLocation;
import io.carillon.executor.impl.Settings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import java.net.URI;

/** A path on the host application's router. The route is made at once, so that it keeps its place among the host's. */
public final class HostRoute implements CallListener {
    private final Router router;
    private final String path;
    private Route route;

    public HostRoute(Router router, String path) {
        if (!path.matches("(/[\\w.~-]+)+/?")) {
            throw new IllegalArgumentException("Expected a path such as /carillon; got " + Words.quote(path));
        }
        this.router = router;
        this.path = path.replaceFirst("/$", "");
        route = reserve();
    }

    @Override
    public Future<String> open(Vertx vertx, Settings settings, ExecutorLocation location, Router calls) {
        if (settings.tlsCert != null) {
            throw new InvalidInput(
                    "tlsCert", "has no effect on the application's router; give an https address instead");
        }
        String address = address(settings, location);
        route.subRouter(calls);
        return Future.succeededFuture(address);
    }

    @Override
    public Future<Void> close() {
        route.remove();
        route = reserve();
        return Future.succeededFuture();
    }

    private String address(Settings settings, ExecutorLocation location) {
        if (settings.address != null) {
            return URI.create(settings.address).getPath().equals("/")
                    ? Wire.url(settings.address, path + "/")
                    : settings.address;
        }
        if (settings.port == null || settings.port == 0) {
            throw new InvalidInput(
                    "port", "required on the application's router: give its server's port, or an address");
        }
        return CallListener.url(false, location.advertisedHost(), settings.port, path);
    }

    private Route reserve() {
        return router.route(path + "/*");
    }
}
