package io.carillon.metrics;

import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Authenticator;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Response;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Optional;

/** What Prometheus scrapes. */
public record MetricsRoutes(Metrics metrics) {
    private static final String PATH = "/metrics";
    private static final Principal SCRAPER = Principal.administrator("metrics-token");

    public List<Endpoint> endpoints() {
        return List.of(Endpoint.get(
                PATH,
                Permission.ADMINISTRATOR,
                call -> metrics.scrape().map(text -> Response.bytes(200, Metrics.CONTENT_TYPE, Buffer.buffer(text)))));
    }

    /** Knows the token at this one path, spelt exactly so, and nowhere else. */
    public static Authenticator scraper(String token, String basePath) {
        Authenticator holder = Authenticator.bearer(given ->
                Future.succeededFuture(Optional.of(SCRAPER).filter(scraper -> Wire.tokenMatches(token, given))));
        return request -> PATH.equals(request.path()) || (basePath + PATH).equals(request.path())
                ? holder.identify(request)
                : Future.succeededFuture(Optional.empty());
    }
}
