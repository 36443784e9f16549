package io.carillon.flow.event;

import io.carillon.input.Value;
import io.carillon.job.JobInput;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;

/** A group's events. */
public record FlowEventRoutes(FlowEvents events) {
    private static final String ALL = "/api/v1/groups/{name}/events";

    /** Holds the longest message even if each character is a six-byte escape, as many JSON writers send Chinese. */
    private static final int EVENT_BYTES = 6 << 20;

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.post(ALL, Permission.OPERATOR, this::post)
                        .withBody(FlowEvent.Post.SHAPE)
                        .withBodyLimit(EVENT_BYTES),
                Endpoint.get(ALL, Permission.VIEWER, this::list)
                        .taking("businessDate")
                        .taking(Paging.FIELDS),
                Endpoint.delete(ALL + "/{id}", Permission.OPERATOR, this::withdraw));
    }

    private Future<Response> post(Call call) {
        return call.json(FlowEvent.Post::read)
                .compose(post -> events.backend().change(call.who(), work -> events.post(work, group(call), post)))
                .map(posted -> Response.json(posted.duplicate() ? 200 : 201, posted));
    }

    private Future<Response> list(Call call) {
        return events.list(
                        call.who(),
                        group(call),
                        call.query().get("businessDate").orNull(Value::date),
                        call.paging())
                .map(Response::ok);
    }

    private Future<Response> withdraw(Call call) {
        return events.backend()
                .change(call.who(), work -> events.withdraw(work, group(call), call.id()))
                .map(done -> Response.noContent());
    }

    private static String group(Call call) {
        return call.path("name").line(JobInput.MAX_NAME);
    }
}
