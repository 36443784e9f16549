package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.job.JobKind;
import io.carillon.job.JobActions.Verb;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pausing, resuming and deleting, which are alike for jobs and flows. {@code show} gives the one at {@code path}. */
public record StatusRoutes(
        Backend backend, JobActions actions, JobKind kind, String path, Function<Call, Future<Response>> show) {
    /** The given endpoints, and then these. */
    public List<Endpoint> after(Endpoint... others) {
        Stream<Endpoint> own = Stream.of(
                Endpoint.delete(
                        path, Permission.EDITOR, call -> act(call, Verb.DELETE).map(Response.noContent())),
                Endpoint.post(path + "/pause", Permission.OPERATOR, this::pause).withBody(PauseOrder.SHAPE),
                Endpoint.post(
                        path + "/resume",
                        Permission.OPERATOR,
                        call -> act(call, Verb.RESUME).compose(changed -> show.apply(call))));
        return Stream.concat(Stream.of(others), own).toList();
    }

    private Future<Response> pause(Call call) {
        return call.json(body -> PauseOrder.read(body, backend.now()))
                .compose(order ->
                        backend.change(call.who(), work -> actions.pause(work, kind, List.of(call.id()), order)))
                .compose(changed -> show.apply(call));
    }

    private Future<Integer> act(Call call, Verb verb) {
        return backend.change(call.who(), work -> actions.apply(work, kind, verb, List.of(call.id())));
    }
}
