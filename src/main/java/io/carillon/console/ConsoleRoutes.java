package io.carillon.console;

import io.carillon.input.Phrase;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Problems;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The console's page at the root, and its files under {@code /console/}. */
public final class ConsoleRoutes {
    private static final String FOLDER = "/console/";
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'");

    private final ConsoleFiles files;
    private final String basePath;

    /** {@code basePath} is empty, or a prefix with no slash at its end. */
    public ConsoleRoutes(Vertx vertx, String basePath) {
        this.files = new ConsoleFiles(vertx);
        this.basePath = basePath;
    }

    public List<Endpoint> endpoints() {
        List<Endpoint> endpoints = new ArrayList<>();
        endpoints.add(open("/", call -> serve(call, ConsoleFiles.PAGE)));
        endpoints.add(open(FOLDER + "*", call -> serve(call, fileName(call))));
        if (!basePath.isEmpty()) {
            // Without the slash, the page's relative URLs would point outside the prefix.
            endpoints.add(open(
                    basePath, call -> Future.succeededFuture(empty(302).withHeader("Location", basePath + "/"))));
        }
        return endpoints;
    }

    private static Endpoint open(String path, Function<Call, Future<Response>> handler) {
        return Endpoint.get(path, Permission.PUBLIC, handler).outsideApi();
    }

    private static String fileName(Call call) {
        return Objects.requireNonNullElse(call.context().pathParam("*"), "");
    }

    private Future<Response> serve(Call call, String name) {
        return files.find(name)
                .map(found -> found.map(file -> reply(call, file))
                        .orElseGet(() -> Problems.of(404, Phrase.of("http.noConsoleFile"))));
    }

    /** Browsers ask again on each load, so that after an upgrade no old module meets a new one. */
    private static Response reply(Call call, ConsoleFiles.File file) {
        boolean unchanged = String.valueOf(call.context().request().getHeader("If-None-Match"))
                .contains(file.etag());
        return (unchanged ? empty(304) : Response.bytes(200, file.type(), file.content()))
                .withHeader("ETag", file.etag())
                .withHeader("Cache-Control", "no-cache")
                .withHeader("Content-Security-Policy", POLICY)
                .withHeader("Referrer-Policy", "same-origin");
    }

    private static Response empty(int status) {
        return response -> response.setStatusCode(status).end();
    }
}
