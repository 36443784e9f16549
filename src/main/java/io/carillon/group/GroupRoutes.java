package io.carillon.group;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.group.GroupView;
import io.carillon.core.group.Maintenance;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Groups, their tokens, and which of their executors are in service. */
public record GroupRoutes(Backend backend, Groups groups, ExecutorCalls executorCalls) {
    private static final String ALL = "/api/v1/groups";
    private static final String ONE = ALL + "/{name}";

    /** What a reply adds to the settings is passed over, so that a reply can be sent back. */
    private static final Shape GROUP = new Shape("Group")
            .including(GroupInput.SHAPE)
            .passingOver(List.of(
                    "id",
                    "executors",
                    "outOfService",
                    "jobs",
                    "previousTokenUntil",
                    "createdAt",
                    "maintenanceUntil",
                    "nextMaintenance"));

    private static final Field<Integer> VERSION = GROUP.optional(
            "version", FieldType.integer(1, Integer.MAX_VALUE), "If given, the stored group must still have it");

    private static final Shape ROTATION = new Shape("TokenRotation");
    private static final Field<String> NEW_TOKEN =
            ROTATION.optional("token", GroupInput.TOKEN.type(), "By default a new one is generated");
    private static final Field<Duration> GRACE = ROTATION.optional(
            "grace", FieldType.duration(Duration.ZERO), Duration.ofHours(24), "How long the token in use stays valid");
    private static final Field<Boolean> FORCE = ROTATION.optional(
            "force",
            FieldType.BOOL,
            false,
            "Cuts off the executors that still use the token from before the last rotation");

    private static final Shape IN_SERVICE = new Shape("InService");
    private static final Field<String> ADDRESS = IN_SERVICE.required("address", GroupInput.ADDRESS, "The executor's");
    private static final Shape OUT_OF_SERVICE = new Shape("OutOfService").including(IN_SERVICE);
    private static final Field<String> REASON =
            OUT_OF_SERVICE.optional("reason", FieldType.text(200), "", "For other operators");

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.SIGNED_IN,
                                call -> groups.list(call.who(), call.paging())
                                        .map(page -> Response.ok(page.map(this::show))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(GROUP),
                Endpoint.get(ONE, Permission.VIEWER, this::get),
                Endpoint.put(ONE, Permission.ADMINISTRATOR, this::update).withBody(GROUP),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), work -> groups.delete(work, name(call)))
                                .map(Response.noContent())),
                Endpoint.post(ONE + "/token", Permission.ADMINISTRATOR, this::rotate)
                        .withBody(ROTATION),
                Endpoint.post(
                                ONE + "/out-of-service",
                                Permission.OPERATOR,
                                call -> change(
                                        call,
                                        (work, body) -> ServiceMarks.takeOut(
                                                work, name(call), ADDRESS.from(body), REASON.from(body))))
                        .withBody(OUT_OF_SERVICE),
                Endpoint.post(
                                ONE + "/in-service",
                                Permission.OPERATOR,
                                call -> change(
                                        call,
                                        (work, body) -> ServiceMarks.putBack(work, name(call), ADDRESS.from(body))))
                        .withBody(IN_SERVICE),
                Endpoint.delete(
                        ONE + "/previous-token",
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), work -> groups.endPreviousToken(work, name(call)))
                                .map(Response.noContent())),
                Endpoint.get(
                        "/api/v1/refused-registrations",
                        Permission.ADMINISTRATOR,
                        call -> executorCalls.refused(call.who()).map(all -> Response.ok(Page.whole(all)))));
    }

    private Future<Response> get(Call call) {
        return groups.get(call.who(), name(call)).map(view -> Response.ok(show(view)));
    }

    private Future<Response> create(Call call) {
        return call.json(body -> GroupInput.read(body, backend.zone()))
                .compose(input -> backend.change(call.who(), work -> groups.create(work, input)))
                .map(issued ->
                        Response.created(show(new GroupView(issued.group(), List.of(), List.of(), 0), issued.token())));
    }

    private Future<Response> update(Call call) {
        return change(call, (work, body) -> {
            if (!GroupInput.NAME.or(body, name(call)).equals(name(call))) {
                throw GroupInput.NAME.in(body).invalid(Phrase.of("group.noRename"));
            }
            if (GroupInput.TOKEN.in(body).isPresent()) {
                throw GroupInput.TOKEN
                        .in(body)
                        .invalid(Phrase.of("group.tokenElsewhere", ALL + "/" + name(call) + "/token"));
            }
            return groups.update(
                    work, name(call), GroupInput.read(name(call), body, backend.zone())::over, VERSION.orNull(body));
        });
    }

    private Future<Response> rotate(Call call) {
        return call.json(body -> new Groups.Rotation(NEW_TOKEN.orNull(body), GRACE.from(body), FORCE.from(body)))
                .compose(rotation -> backend.change(call.who(), work -> groups.rotateToken(work, name(call), rotation)))
                .compose(issued ->
                        groups.get(call.who(), name(call)).map(view -> Response.ok(show(view, issued.token()))));
    }

    /** Answers with the group as it then is. */
    private Future<Response> change(Call call, BiFunction<Work, Value, Future<?>> useCase) {
        return call.json(body -> body)
                .compose(body -> backend.change(
                        call.who(), work -> useCase.apply(work, body).mapEmpty()))
                .compose(changed -> get(call));
    }

    private static String name(Call call) {
        return call.path("name").text(255);
    }

    private Map<String, Object> show(GroupView view, String token) {
        Map<String, Object> shown = show(view);
        shown.put("token", token);
        return shown;
    }

    private Map<String, Object> show(GroupView view) {
        Maintenance maintenance = view.group().settings().maintenance();
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", view.group().id());
        shown.put("name", view.group().name());
        shown.putAll(view.group().settings().toMap());
        shown.put("version", view.group().version());
        shown.put("maintenanceUntil", maintenance.until(backend.now()));
        shown.put("nextMaintenance", maintenance.next(backend.now()));
        shown.put("executors", view.executors());
        shown.put("outOfService", view.outOfService());
        shown.put("jobs", view.jobs());
        shown.put("previousTokenUntil", view.group().previousTokenUntil());
        shown.put("createdAt", view.group().createdAt());
        return shown;
    }
}
