package io.carillon.run;

import io.carillon.core.Backend;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.carillon.run.log.LogReplies;
import io.carillon.run.log.RunLogs;
import io.carillon.run.rerun.RerunCalls;
import io.vertx.core.Future;
import java.util.List;

/** Reading, killing and repeating runs and fires. */
public record RunRoutes(Backend backend, RunActions runs, ForcedEnds forcedEnds, RerunCalls rerun, RunLogs logs) {
    private static final String RUNS = "/api/v1/runs";
    private static final String RUN = RUNS + "/{id}";
    private static final String FIRE = "/api/v1/fires/{id}";

    private static final Shape KILL = new Shape("KillOrder");
    private static final Field<Boolean> FORCE =
            KILL.optional("force", FieldType.BOOL, false, "Ends it now, without waiting for the handler to stop");
    private static final Field<String> REASON = KILL.optional("reason", FieldType.text(500), "", "Why; kept on record");

    private record KillOrder(boolean force, String reason) {}

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(RUNS, Permission.VIEWER, this::list)
                        .taking(RunFilter.FIELDS)
                        .taking(Paging.FIELDS),
                Endpoint.post(RUNS + "/rerun", Permission.OPERATOR, rerun::period)
                        .withBody(RerunCalls.OF_PERIOD),
                Endpoint.get(
                        RUN,
                        Permission.VIEWER,
                        call -> runs.get(call.who(), call.id()).map(Response::ok)),
                Endpoint.get(RUN + "/log", Permission.VIEWER, new LogReplies(logs)::answer)
                        .taking("offset", "limit"),
                Endpoint.post(RUN + "/kill", Permission.OPERATOR, this::killRun).withBody(KILL),
                Endpoint.post(RUN + "/rerun", Permission.OPERATOR, rerun::run).withBody(RerunCalls.OF_RUN),
                Endpoint.get(
                        FIRE,
                        Permission.VIEWER,
                        call -> runs.fire(call.who(), call.id()).map(Response::ok)),
                Endpoint.post(FIRE + "/kill", Permission.OPERATOR, this::killFire)
                        .withBody(KILL),
                Endpoint.post(FIRE + "/rerun", Permission.OPERATOR, rerun::fire).withBody(RerunCalls.OF_FIRE));
    }

    private Future<Response> list(Call call) {
        return runs.list(call.who(), RunFilter.read(call.query()), call.paging())
                .map(Response::ok);
    }

    private Future<Response> killRun(Call call) {
        return call.json(RunRoutes::killOrder)
                .compose(order -> backend.change(
                        call.who(),
                        work -> order.force()
                                ? forcedEnds.run(work, call.id(), order.reason())
                                : runs.kill(work, call.id(), order.reason())))
                .map(Response::accepted);
    }

    private Future<Response> killFire(Call call) {
        return call.json(RunRoutes::killOrder)
                .compose(order -> backend.change(
                        call.who(),
                        work -> order.force()
                                ? forcedEnds.fire(work, call.id(), order.reason())
                                : runs.killFire(work, call.id(), order.reason())))
                .map(Response::accepted);
    }

    private static KillOrder killOrder(Value body) {
        return new KillOrder(FORCE.from(body), REASON.from(body));
    }
}
