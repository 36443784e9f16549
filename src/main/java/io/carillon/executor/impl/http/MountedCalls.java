package io.carillon.executor.impl.http;

import io.carillon.executor.impl.ExecutorLocation;
import io.carillon.executor.impl.Settings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Calls that arrive under a path of the application's routers, through {@link HostRoutes}. */
public final class MountedCalls implements CallListener {
    private final String path;
    private volatile @Nullable Router calls;

    public MountedCalls(String path) {
        this.path = path;
    }

    @Override
    public Future<String> open(Vertx vertx, Settings settings, ExecutorLocation location, Router calls) {
        if (settings.tlsCert != null) {
            throw new InvalidInput("tlsCert", Phrase.of("executor.tlsOnRouter"));
        }
        String address = address(settings, location);
        this.calls = calls;
        return Future.succeededFuture(address);
    }

    @Override
    public Future<Void> close() {
        calls = null;
        return Future.succeededFuture();
    }

    /** Null while no executor serves. */
    @Nullable
    Router calls() {
        return calls;
    }

    private String address(Settings settings, ExecutorLocation location) {
        if (settings.address != null) {
            return URI.create(settings.address).getPath().equals("/")
                    ? Wire.url(settings.address, path + "/")
                    : settings.address;
        }
        if (settings.port == null || settings.port == 0) {
            throw new InvalidInput("port", Phrase.of("executor.portOnRouter"));
        }
        return CallListener.url(false, location.advertisedHost(), settings.port, path);
    }
}
