package io.carillon.task;

import io.carillon.core.Backend;
import io.carillon.core.CallerTrace;
import io.carillon.core.IdempotencyKey;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's tasks. */
public record TaskRoutes(Backend backend, Tasks tasks) {
    private static final String JOB = "/api/v1/jobs/{id}";
    private static final String ALL = JOB + "/tasks";
    private static final String ONE = ALL + "/{key}";
    private static final int BATCH_BYTES = 32 << 20;

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.VIEWER, this::list)
                        .taking("state", "prefix")
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.OPERATOR, this::putAll)
                        .withListBody(TaskOrder.ITEM, TaskOrder.MAX_BATCH)
                        .withBodyLimit(BATCH_BYTES),
                Endpoint.get(
                        ONE,
                        Permission.VIEWER,
                        call -> tasks.get(call.who(), call.id(), key(call)).map(Response::ok)),
                Endpoint.put(ONE, Permission.OPERATOR, this::put).withBody(TaskOrder.SINGLE),
                Endpoint.delete(
                        ONE,
                        Permission.OPERATOR,
                        call -> tasks.cancel(call.who(), call.id(), key(call), headerKey(call))
                                .map(Response::ok)),
                Endpoint.get(
                        JOB + "/task-counts",
                        Permission.VIEWER,
                        call -> tasks.counts(call.who(), call.id()).map(Response::ok)));
    }

    private Future<Response> list(Call call) {
        return tasks.list(
                        call.who(),
                        call.id(),
                        call.query().get("state").or(TaskView.Kind.PENDING, state -> state.choice(TaskView.Kind.class)),
                        call.query().get("prefix").orNull(prefix -> prefix.text(TaskOrder.MAX_KEY)),
                        call.paging())
                .map(Response::ok);
    }

    private Future<Response> put(Call call) {
        return call.json(body -> body)
                .compose(body -> tasks.put(
                        call.who(),
                        call.id(),
                        TaskOrder.read(key(call), body, backend.now(), CallerTrace.inHeader(call)),
                        IdempotencyKey.of(call, body)))
                .map(Response::ok);
    }

    private Future<Response> putAll(Call call) {
        String trace = CallerTrace.inHeader(call);
        return call.json(body -> TaskOrder.readAll(body, backend.now(), trace))
                .compose(orders -> tasks.putAll(call.who(), call.id(), orders, headerKey(call)))
                .map(stored -> Page.whole(stored.stream().map(TaskView::receipt).toList()))
                .compose(page -> page.items().size() > Paging.MAX_LIMIT
                        ? call.offLoop(() -> Response.ok(page))
                        : Future.succeededFuture(Response.ok(page)));
    }

    private static String key(Call call) {
        return TaskOrder.key(call.path("key"));
    }

    private static @Nullable String headerKey(Call call) {
        return IdempotencyKey.of(call, Value.of(Map.of()));
    }
}
