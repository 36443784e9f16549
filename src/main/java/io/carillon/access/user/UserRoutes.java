package io.carillon.access.user;

import io.carillon.access.Access;
import io.carillon.access.AccessJson;
import io.carillon.core.Backend;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;

/** Users and their rights. */
public record UserRoutes(Backend backend, Access access) {
    private static final String ALL = "/api/v1/users";
    private static final String ONE = ALL + "/{id}";

    /** With all that a reply shows, so that a reply can be sent back. */
    private static final List<String> EDITED =
            RightsInput.fieldsWith("name", "version", "id", "hasPassword", "federated", "createdAt", "lastLoginAt");

    public List<Endpoint> endpoints() {
        Users users = access.users();
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.ADMINISTRATOR,
                                call -> users.list(call.who(), call.paging())
                                        .map(page -> Response.ok(page.map(AccessJson::of))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(),
                Endpoint.get(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> users.get(call.who(), call.id()).map(user -> Response.ok(AccessJson.of(user)))),
                Endpoint.put(
                                ONE,
                                Permission.ADMINISTRATOR,
                                call -> call.json(body -> body.object(EDITED)).compose(body -> update(call, body)))
                        .withBody(),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), work -> users.delete(work, call.id()))
                                .map(Response.noContent())),
                Endpoint.put(ONE + "/password", Permission.ADMINISTRATOR, this::setPassword)
                        .withBody());
    }

    private Future<Response> create(Call call) {
        return call.json(body -> body.object(RightsInput.fieldsWith("name", "password")))
                .compose(body -> {
                    String name = Users.name(body.get("name"));
                    RightsInput rights = RightsInput.read(body);
                    Future<String> hashed = body.get("password")
                            .or(
                                    Future.succeededFuture(),
                                    v -> access.passwords().hash(Passwords.readNew(v)));
                    return hashed.compose(hash -> backend.change(
                                    call.who(), work -> access.users().create(work, name, hash, rights)))
                            .map(user -> Response.created(AccessJson.of(user)));
                });
    }

    private Future<Response> update(Call call, Value body) {
        RightsInput rights = RightsInput.read(body);
        Integer version = body.get("version").orNull(v -> v.integer(1, Integer.MAX_VALUE));
        String name = body.get("name").orNull(Users::name);
        return backend.change(
                call.who(),
                work -> access.users()
                        .setRights(work, call.id(), rights, version)
                        .map(user -> {
                            if (name != null && !name.equals(user.name())) {
                                throw body.get("name").invalid(Phrase.of("access.noRename"));
                            }
                            return Response.ok(AccessJson.of(user));
                        }));
    }

    private Future<Response> setPassword(Call call) {
        return call.json(body -> Passwords.readNew(body.object("password").get("password")))
                .compose(access.passwords()::hash)
                .compose(hash ->
                        backend.change(call.who(), work -> access.users().setPassword(work, call.id(), hash)))
                .map(Response.noContent());
    }
}
