package io.carillon.xxljob.management;

import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.PublicSite;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The addresses at which load balancers and bookmarks expect an XXL-JOB admin to answer. */
public final class AdminHealthRoutes {
    private final BooleanSupplier ready;
    private final PublicSite site;

    public AdminHealthRoutes(BooleanSupplier ready, PublicSite site) {
        this.ready = ready;
        this.site = site;
    }

    public List<Endpoint> endpoints() {
        List<Endpoint> endpoints = new ArrayList<>();
        for (String page : List.of("", "/jobinfo", "/joblog", "/jobgroup")) {
            endpoints.add(get(ManagementRoutes.CONTEXT_PATH + page, () -> toConsole(site)));
        }
        for (String context : ManagementRoutes.CONTEXT_PATHS) {
            for (String path : List.of("/actuator", "/actuator/health", "/actuator/health/readiness")) {
                endpoints.add(get(context + path, () -> status(ready.getAsBoolean())));
            }
            endpoints.add(get(context + "/actuator/health/liveness", () -> status(true)));
        }
        return endpoints;
    }

    static Response toConsole(PublicSite site) {
        return response -> response.setStatusCode(302)
                .putHeader("Location", site.basePath() + "/")
                .end();
    }

    private static Response status(boolean up) {
        return Response.json(up ? 200 : 503, Map.of("status", up ? "UP" : "DOWN"));
    }

    private static Endpoint get(String path, Supplier<Response> answer) {
        return Endpoint.get(path, Permission.PUBLIC, call -> Future.succeededFuture(answer.get()))
                .outsideApi();
    }
}
