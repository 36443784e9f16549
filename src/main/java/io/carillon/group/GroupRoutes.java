package io.carillon.group;

import io.carillon.core.Backend;
import io.carillon.core.group.GroupView;
import io.carillon.core.job.JobSpec;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups and their tokens. */
public record GroupRoutes(Backend backend, Groups groups, ExecutorCalls executorCalls) {
    private static final String ALL = "/api/v1/groups";
    private static final String ONE = ALL + "/{name}";
    private static final Duration USUAL_GRACE = Duration.ofHours(24);

    /** What a reply adds to the settings. They are passed over, so that a reply can be sent back. */
    private static final List<String> SHOWN = List.of("id", "executors", "jobs", "previousTokenUntil", "createdAt");

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.SIGNED_IN,
                                call -> groups.list(call.who(), call.paging())
                                        .map(page -> Response.ok(page.map(GroupRoutes::show))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(),
                Endpoint.get(ONE, Permission.VIEWER, this::get),
                Endpoint.put(ONE, Permission.ADMINISTRATOR, this::update).withBody(),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), work -> groups.delete(work, name(call)))
                                .map(Response.noContent())),
                Endpoint.post(ONE + "/token", Permission.ADMINISTRATOR, this::rotate)
                        .withBody(),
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
        return call.json(body -> GroupInput.read(known(body)))
                .compose(input -> backend.change(call.who(), work -> groups.create(work, input)))
                .map(issued -> Response.created(show(new GroupView(issued.group(), List.of(), 0), issued.token())));
    }

    private Future<Response> update(Call call) {
        return call.json(body -> {
                    if (!known(body)
                            .get("name")
                            .or(name(call), GroupInput::name)
                            .equals(name(call))) {
                        throw body.get("name")
                                .invalid("a group cannot be renamed, since its executors register by its name");
                    }
                    if (body.get("token").isPresent()) {
                        throw body.get("token").invalid("is changed by POST " + ALL + "/" + name(call) + "/token");
                    }
                    return GroupInput.settings(body);
                })
                .compose(settings -> backend.change(call.who(), work -> groups.update(work, name(call), settings)))
                .compose(updated -> get(call));
    }

    private Future<Response> rotate(Call call) {
        record Rotation(@Nullable String token, Duration grace) {}
        return call.json(body -> new Rotation(
                        body.object("token", "grace").get("token").orNull(GroupInput::token),
                        body.get("grace").or(USUAL_GRACE, v -> v.duration(Duration.ZERO, JobSpec.LONGEST))))
                .compose(rotation -> backend.change(
                        call.who(), work -> groups.rotateToken(work, name(call), rotation.token(), rotation.grace())))
                .compose(issued ->
                        groups.get(call.who(), name(call)).map(view -> Response.ok(show(view, issued.token()))));
    }

    private static Value known(Value body) {
        return body.object(
                Stream.concat(GroupInput.FIELDS.stream(), SHOWN.stream()).toList());
    }

    private static String name(Call call) {
        return call.path("name").text(255);
    }

    private static Map<String, Object> show(GroupView view, String token) {
        Map<String, Object> shown = show(view);
        shown.put("token", token);
        return shown;
    }

    private static Map<String, Object> show(GroupView view) {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", view.group().id());
        shown.put("name", view.group().name());
        shown.putAll(view.group().settings().toMap());
        shown.put("executors", view.executors());
        shown.put("jobs", view.jobs());
        shown.put("previousTokenUntil", view.group().previousTokenUntil());
        shown.put("createdAt", view.group().createdAt());
        return shown;
    }
}
