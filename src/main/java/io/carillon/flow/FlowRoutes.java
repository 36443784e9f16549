package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.job.JobKind;
import io.carillon.flow.backfill.BackfillOrder;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSave;
import io.carillon.job.JobActions;
import io.carillon.job.JobFilter;
import io.carillon.job.JobRoutes;
import io.carillon.job.StatusRoutes;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saving, reading, triggering and deleting flows, and backfilling flows and jobs. */
public record FlowRoutes(Backend backend, JobActions jobActions, FlowServices flows) {
    private static final String ALL = "/api/v1/flows";
    private static final String ONE = ALL + "/{id}";
    private static final int FLOW_BYTES = 4 << 20;

    public List<Endpoint> endpoints() {
        List<String> filters = JobFilter.FIELDS.stream()
                .filter(field -> !field.equals("handler"))
                .toList();
        return new StatusRoutes(backend, jobActions, JobKind.FLOW, ONE, this::get)
                .after(
                        Endpoint.get(ALL, Permission.VIEWER, this::list)
                                .taking(filters)
                                .taking(Paging.FIELDS)
                                .taking("recent"),
                        Endpoint.post(ALL, Permission.EDITOR, call -> save(call, FlowSave::create, 201))
                                .withBody(FlowJson.SHAPE)
                                .withBodyLimit(FLOW_BYTES),
                        Endpoint.get(ONE, Permission.VIEWER, this::get).taking("recent"),
                        Endpoint.put(
                                        ONE,
                                        Permission.EDITOR,
                                        call -> save(call, input -> FlowSave.replace(call.id(), input), 200))
                                .withBody(FlowJson.SHAPE)
                                .withBodyLimit(FLOW_BYTES),
                        Endpoint.post(ONE + "/trigger", Permission.OPERATOR, this::trigger)
                                .withBody(FlowTrigger.SHAPE),
                        Endpoint.post(ONE + "/backfill", Permission.OPERATOR, call -> backfill(call, JobKind.FLOW))
                                .withBody(BackfillOrder.SHAPE),
                        Endpoint.post(
                                        JobRoutes.ONE + "/backfill",
                                        Permission.OPERATOR,
                                        call -> backfill(call, JobKind.JOB))
                                .withBody(BackfillOrder.SHAPE));
    }

    private Future<Response> list(Call call) {
        FlowJson json = json(call);
        return flows.queries()
                .list(call.who(), JobFilter.read(call.query()), call.paging(), JobRoutes.recent(call))
                .compose(page -> call.offLoop(() -> Response.ok(page.map(json::showWithoutSteps))));
    }

    private Future<Response> get(Call call) {
        return flows.queries()
                .get(call.who(), call.id(), JobRoutes.recent(call))
                .compose(view -> show(call, view, 200));
    }

    private Future<Response> save(Call call, Function<FlowInput, FlowSave> how, int status) {
        return call.json(json(call)::read)
                .compose(input -> backend.change(
                        call.who(),
                        work -> flows.saver()
                                .save(work, how.apply(input))
                                .compose(flow -> flows.queries().views(work, List.of(flow)))))
                .compose(views -> show(call, views.get(0), status));
    }

    private Future<Response> trigger(Call call) {
        return call.json(body -> FlowTrigger.read(call, body))
                .compose(order ->
                        backend.change(call.who(), work -> flows.triggers().trigger(work, order)))
                .map(made -> made.flowRunId() == null
                        ? Response.ok(made)
                        : Response.accepted(Map.of("flowRunId", made.flowRunId(), "duplicate", made.duplicate())));
    }

    private Future<Response> backfill(Call call, JobKind kind) {
        record Keyed(BackfillOrder order, @Nullable String key) {}
        return call.json(body -> new Keyed(BackfillOrder.read(kind, call.id(), body), IdempotencyKey.of(call, body)))
                .compose(keyed -> backend.change(
                                call.who(),
                                work -> work.once(
                                        "backfill " + call.id(),
                                        keyed.order().dryRun() ? null : keyed.key(),
                                        () -> flows.backfills().run(work, keyed.order())))
                        .map(reply -> Response.json(keyed.order().dryRun() ? 200 : 202, reply)));
    }

    private Future<Response> show(Call call, FlowView view, int status) {
        FlowJson json = json(call);
        return call.offLoop(() -> Response.json(status, json.show(view)));
    }

    private FlowJson json(Call call) {
        return new FlowJson(backend.zone(), call.locale());
    }
}
