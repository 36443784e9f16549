package io.carillon.cluster;

import io.carillon.core.Backend;
import io.carillon.core.audit.AuditView;
import io.carillon.core.cluster.Readiness;
import io.carillon.core.run.Period;
import io.carillon.input.Phrase;
import io.carillon.job.Overview;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Problems;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Health, the nodes, the overview and the audit trail. */
public record ClusterRoutes(Backend backend, Cluster cluster, Overview overview, Supplier<Readiness> readiness) {
    private static final String CLUSTER = "/api/v1/cluster";
    private static final String OVERVIEW = "/api/v1/overview";

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get("/health/live", Permission.PUBLIC, call -> health(null)),
                Endpoint.get(
                        "/health/ready",
                        Permission.PUBLIC,
                        call -> health(readiness.get().problem())),
                Endpoint.get(CLUSTER, Permission.SIGNED_IN, call -> view()),
                Endpoint.post(CLUSTER + "/hold", Permission.ADMINISTRATOR, call -> hold(call, true)),
                Endpoint.post(CLUSTER + "/release", Permission.ADMINISTRATOR, call -> hold(call, false)),
                Endpoint.post(
                        CLUSTER + "/confirm-clock",
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), cluster::confirmClock)
                                .compose(done -> view())),
                Endpoint.get(OVERVIEW + "/hours", Permission.VIEWER, this::hours)
                        .taking("group", "from", "to"),
                Endpoint.get(
                                OVERVIEW + "/attention",
                                Permission.VIEWER,
                                call -> overview.attention(call.who(), group(call))
                                        .map(Response::ok))
                        .taking("group"),
                Endpoint.get(
                                OVERVIEW + "/load",
                                Permission.VIEWER,
                                call -> overview.load(call.who(), group(call)).map(Response::ok))
                        .taking("group"),
                Endpoint.get(
                                "/api/v1/audit",
                                Permission.ADMINISTRATOR,
                                call -> cluster.audit(call.who(), AuditView.Filter.read(call.query()), call.paging())
                                        .map(Response::ok))
                        .taking(AuditView.Filter.FIELDS)
                        .taking(Paging.FIELDS));
    }

    private Future<Response> view() {
        return cluster.view().map(Response::ok);
    }

    private Future<Response> hold(Call call, boolean held) {
        return backend.change(call.who(), work -> cluster.hold(work, held)).compose(done -> view());
    }

    private Future<Response> hours(Call call) {
        return overview.hours(call.who(), group(call), Period.read(call.query(), backend.now(), Duration.ofDays(1)))
                .map(hours -> Response.ok(Page.whole(hours)));
    }

    private static Future<Response> health(@Nullable Phrase problem) {
        return Future.succeededFuture(
                problem == null ? Response.ok(Map.of("status", "up")) : Problems.of(503, problem));
    }

    private static @Nullable String group(Call call) {
        return call.query().get("group").orNull(v -> v.line(255));
    }
}
