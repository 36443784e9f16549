package io.carillon.run;

import io.carillon.core.Backend;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.carillon.run.log.LogReplies;
import io.carillon.run.log.RunLogs;
import io.carillon.run.rerun.Reruns;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reading, killing and repeating runs and fires. */
public record RunRoutes(Backend backend, RunActions runs, Reruns reruns, RunLogs logs) {
    private static final String RUNS = "/api/v1/runs";
    private static final String RUN = RUNS + "/{id}";
    private static final String FIRE = "/api/v1/fires/{id}";

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                                RUNS,
                                Permission.VIEWER,
                                call -> runs.list(call.who(), RunFilter.read(call.query()), call.paging())
                                        .map(Response::ok))
                        .taking(RunFilter.FIELDS)
                        .taking(Paging.FIELDS),
                Endpoint.post(RUNS + "/rerun", Permission.OPERATOR, this::rerunMatching)
                        .withBody(),
                Endpoint.get(
                        RUN,
                        Permission.VIEWER,
                        call -> runs.get(call.who(), call.id()).map(Response::ok)),
                Endpoint.get(RUN + "/log", Permission.VIEWER, new LogReplies(logs)::answer)
                        .taking("offset", "limit"),
                Endpoint.post(
                        RUN + "/kill",
                        Permission.OPERATOR,
                        call -> backend.change(call.who(), work -> runs.kill(work, call.id()))
                                .map(Response::accepted)),
                Endpoint.post(
                        RUN + "/rerun",
                        Permission.OPERATOR,
                        call -> backend.change(call.who(), work -> reruns.run(work, call.id()))
                                .map(RunRoutes::started)),
                Endpoint.get(
                        FIRE,
                        Permission.VIEWER,
                        call -> runs.fire(call.who(), call.id()).map(Response::ok)),
                Endpoint.post(
                        FIRE + "/kill",
                        Permission.OPERATOR,
                        call -> backend.change(call.who(), work -> runs.killFire(work, call.id()))
                                .map(Response::accepted)),
                Endpoint.post(FIRE + "/rerun", Permission.OPERATOR, this::rerunFire)
                        .withBody());
    }

    private Future<Response> rerunFire(Call call) {
        return call.json(body ->
                        body.object("onlyUnsuccessful").get("onlyUnsuccessful").or(false, Value::bool))
                .compose(only -> backend.change(call.who(), work -> reruns.fire(work, call.id(), only)))
                .map(RunRoutes::started);
    }

    private Future<Response> rerunMatching(Call call) {
        record Request(RunFilter filter, boolean dryRun) {}
        List<String> fields =
                Stream.concat(RunFilter.FIELDS.stream(), Stream.of("dryRun")).toList();
        return call.json(body -> new Request(
                        RunFilter.read(body.object(fields)), body.get("dryRun").or(false, Value::bool)))
                .compose(request -> backend.change(
                                call.who(), work -> reruns.matching(work, request.filter(), request.dryRun()))
                        .map(summary -> request.dryRun() ? Response.ok(summary) : Response.accepted(summary)));
    }

    private static Response started(long fireId) {
        return Response.accepted(Map.of("fireId", fireId));
    }
}
