package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;

/** Reading and operating flow runs. */
public record FlowRunRoutes(Backend backend, FlowServices flows) {
    private static final String ALL = "/api/v1/flow-runs";
    private static final String ONE = ALL + "/{id}";

    public List<Endpoint> endpoints() {
        List<Endpoint> endpoints = new ArrayList<>();
        endpoints.add(Endpoint.get(ALL, Permission.VIEWER, this::list)
                .taking(FlowRunFilter.FIELDS)
                .taking(Paging.FIELDS));
        endpoints.add(Endpoint.get(
                ONE,
                Permission.VIEWER,
                call -> flows.runs().get(call.who(), call.id()).compose(view -> show(call, view))));
        for (FlowRunOrder.Verb verb : FlowRunOrder.Verb.values()) {
            endpoints.add(Endpoint.post(ONE + "/" + Words.of(verb), Permission.OPERATOR, call -> operate(call, verb))
                    .withBody(verb.shape()));
        }
        return endpoints;
    }

    private Future<Response> list(Call call) {
        return flows.runs()
                .list(call.who(), FlowRunFilter.read(call.query()), call.paging())
                .compose(page -> call.offLoop(() -> Response.ok(page.map(FlowJson::showStates))));
    }

    private Future<Response> operate(Call call, FlowRunOrder.Verb verb) {
        return call.json(body -> FlowRunOrder.read(call, verb, body))
                .compose(order ->
                        backend.change(call.who(), work -> flows.actions().apply(work, order)))
                .compose(view -> show(call, view));
    }

    private static Future<Response> show(Call call, FlowRunView view) {
        return call.offLoop(() -> Response.ok(FlowJson.showRun(view)));
    }
}
