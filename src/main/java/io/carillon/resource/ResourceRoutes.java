package io.carillon.resource;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saving, reading and deleting resources. */
public record ResourceRoutes(Backend backend, Resources resources) {
    private static final String ALL = "/api/v1/resources";
    private static final String ONE = ALL + "/{name}";

    /** What a reply adds is passed over, so that it can be sent back. */
    private static final Shape SAVED = new Shape("Resource")
            .including(Resource.SHAPE)
            .passingOver(List.of("updatedAt", "held", "waiting", "holders", "waiters", "usedBy", "mayEditUsers"));

    private static final Field<String> NAME =
            SAVED.optional("name", Resource.NAME.type(), "Required unless the path gives it");
    private static final Field<Integer> VERSION = SAVED.optional(
            "version",
            FieldType.integer(0, Integer.MAX_VALUE),
            "The save is refused with 409 if the resource has another by now");

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(ALL, Permission.VIEWER, this::list).taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.EDITOR, this::create).withBody(SAVED),
                Endpoint.get(ONE, Permission.VIEWER, call -> get(call, name(call), 200)),
                Endpoint.put(ONE, Permission.EDITOR, this::put).withBody(SAVED),
                Endpoint.delete(ONE, Permission.EDITOR, this::delete));
    }

    private Future<Response> list(Call call) {
        Paging paging = call.paging();
        return backend.database()
                .session(tx -> ResourceStore.list(tx, paging))
                .map(page -> Response.ok(page.map(ResourceRoutes::show)));
    }

    private Future<Response> get(Call call, String name, int status) {
        record User(long id, String group, String name) {}
        return backend.database()
                .session(tx -> resources.get(new Work(tx, call.who()), name))
                .map(detail -> {
                    Map<String, Object> shown = show(detail.view());
                    shown.put("holders", detail.holders());
                    shown.put("waiters", detail.waiters());
                    shown.put("mayEditUsers", detail.mayEditUsers());
                    shown.put(
                            "usedBy",
                            detail.usedBy().stream()
                                    .map(job -> new User(job.id(), job.group(), job.name()))
                                    .toList());
                    return Response.json(status, shown);
                });
    }

    private Future<Response> create(Call call) {
        return call.json(Resource::read)
                .compose(resource -> backend.change(call.who(), work -> resources.create(work, resource))
                        .compose(created -> get(call, resource.name(), 201)));
    }

    private Future<Response> put(Call call) {
        record Save(Resource resource, @Nullable Integer version) {}
        String name = name(call);
        return call.json(body -> {
                    if (!NAME.or(body, name).equals(name)) {
                        throw NAME.in(body).invalid(Phrase.of("resource.noRename"));
                    }
                    return new Save(Resource.read(name, body), VERSION.orNull(body));
                })
                .compose(save ->
                        backend.change(call.who(), work -> resources.put(work, save.resource(), save.version())))
                .compose(saved -> get(call, name, 200));
    }

    private Future<Response> delete(Call call) {
        return backend.change(call.who(), work -> resources.delete(work, name(call)))
                .map(Response.noContent());
    }

    private static Map<String, Object> show(ResourceView view) {
        Map<String, Object> shown = view.resource().toMap();
        shown.put("version", view.version());
        shown.put("updatedAt", view.updatedAt());
        shown.put("held", view.held());
        shown.put("waiting", view.waiting());
        return shown;
    }

    private static String name(Call call) {
        return NAME.type().reader().apply(call.path("name"));
    }
}
