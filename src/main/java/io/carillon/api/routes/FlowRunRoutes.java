package io.carillon.api.routes;

import io.carillon.access.Permission;
import io.carillon.api.Call;
import io.carillon.api.Endpoint;
import io.carillon.api.Response;
import io.carillon.input.Words;
import io.carillon.model.view.FlowRunFilter;
import io.carillon.model.view.FlowRunView;
import io.carillon.model.view.Paging;
import io.carillon.service.Services;
import io.carillon.service.flow.FlowRunOrder;
import io.carillon.service.flow.FlowServices;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;

/** Reading and operating flow runs. */
public record FlowRunRoutes(Services services, FlowServices flows) {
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
            endpoints.add(Endpoint.post(ONE + "/" + Words.of(verb), Permission.OPERATOR, call -> operate(call, verb)));
        }
        return endpoints;
    }

    private Future<Response> list(Call call) {
        return flows.runs()
                .list(call.who(), FlowRunFilter.read(call.query()), call.paging())
                .compose(page -> call.offLoop(() -> Response.ok(page.map(FlowJson::showStates))));
    }

    private Future<Response> operate(Call call, FlowRunOrder.Verb verb) {
        return call.json(body -> FlowRunOrder.read(call.id(), verb, body))
                .compose(order ->
                        services.change(call.who(), work -> flows.actions().apply(work, order)))
                .compose(view -> show(call, view));
    }

    private static Future<Response> show(Call call, FlowRunView view) {
        return call.offLoop(() -> Response.ok(FlowJson.showRun(view)));
    }
}
