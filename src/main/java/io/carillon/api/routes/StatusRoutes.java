package io.carillon.api.routes;

import io.carillon.access.Permission;
import io.carillon.api.Call;
import io.carillon.api.Endpoint;
import io.carillon.api.Response;
import io.carillon.model.JobKind;
import io.carillon.service.Services;
import io.carillon.service.job.JobActions.Verb;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pausing, resuming and deleting, which are alike for jobs and flows. {@code show} gives the one at {@code path}. */
record StatusRoutes(Services services, JobKind kind, String path, Function<Call, Future<Response>> show) {
    /** The given endpoints, and then these. */
    List<Endpoint> after(Endpoint... others) {
        Stream<Endpoint> own = Stream.of(
                Endpoint.delete(
                        path, Permission.EDITOR, call -> act(call, Verb.DELETE).map(Response.noContent())),
                Endpoint.post(path + "/pause", Permission.OPERATOR, call -> actAndShow(call, Verb.PAUSE)),
                Endpoint.post(path + "/resume", Permission.OPERATOR, call -> actAndShow(call, Verb.RESUME)));
        return Stream.concat(Stream.of(others), own).toList();
    }

    private Future<Response> actAndShow(Call call, Verb verb) {
        return act(call, verb).compose(changed -> show.apply(call));
    }

    private Future<Integer> act(Call call, Verb verb) {
        return services.change(call.who(), work -> services.jobActions().apply(work, kind, verb, List.of(call.id())));
    }
}
