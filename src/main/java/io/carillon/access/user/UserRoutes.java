package io.carillon.access.user;

import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.text;

import io.carillon.access.Access;
import io.carillon.access.AccessJson;
import io.carillon.core.Backend;
import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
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

    private static final Shape NEW = new Shape("NewUser").including(RightsInput.SHAPE);
    private static final Field<String> NAME = NEW.required("name", text(Users.NAME_LENGTH, Users::name), "");
    private static final Field<String> FIRST_PASSWORD = NEW.optional("password", Passwords.CHOSEN, "");

    private static final Shape EDITED = new Shape("User")
            .including(RightsInput.SHAPE)
            .passingOver(List.of("id", "hasPassword", "federated", "createdAt", "lastLoginAt"));
    private static final Field<String> SAME_NAME = EDITED.optional("name", NAME.type(), "It cannot be changed");
    private static final Field<Integer> VERSION =
            EDITED.optional("version", integer(1, Integer.MAX_VALUE), "If given, the stored user must still have it");

    private static final Shape NEW_PASSWORD = new Shape("NewPassword");
    private static final Field<String> PASSWORD = NEW_PASSWORD.required("password", Passwords.CHOSEN, "");

    public List<Endpoint> endpoints() {
        Users users = access.users();
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.ADMINISTRATOR,
                                call -> users.list(call.who(), call.paging())
                                        .map(page -> Response.ok(page.map(AccessJson::of))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.ADMINISTRATOR, this::create).withBody(NEW),
                Endpoint.get(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> users.get(call.who(), call.id()).map(user -> Response.ok(AccessJson.of(user)))),
                Endpoint.put(
                                ONE,
                                Permission.ADMINISTRATOR,
                                call -> call.json(body -> body).compose(body -> update(call, body)))
                        .withBody(EDITED),
                Endpoint.delete(
                        ONE,
                        Permission.ADMINISTRATOR,
                        call -> backend.change(call.who(), work -> users.delete(work, call.id()))
                                .map(Response.noContent())),
                Endpoint.put(ONE + "/password", Permission.ADMINISTRATOR, this::setPassword)
                        .withBody(NEW_PASSWORD));
    }

    private Future<Response> create(Call call) {
        return call.json(body -> body).compose(body -> {
            String name = NAME.from(body);
            RightsInput rights = RightsInput.read(body);
            String password = FIRST_PASSWORD.orNull(body);
            Future<String> hashed = password == null
                    ? Future.succeededFuture()
                    : access.passwords().hash(password);
            return hashed.compose(hash ->
                            backend.change(call.who(), work -> access.users().create(work, name, hash, rights)))
                    .map(user -> Response.created(AccessJson.of(user)));
        });
    }

    private Future<Response> update(Call call, Value body) {
        RightsInput rights = RightsInput.read(body);
        Integer version = VERSION.orNull(body);
        String name = SAME_NAME.orNull(body);
        return backend.change(
                call.who(),
                work -> access.users()
                        .setRights(work, call.id(), rights, version)
                        .map(user -> {
                            if (name != null && !name.equals(user.name())) {
                                throw SAME_NAME.in(body).invalid(Phrase.of("access.noRename"));
                            }
                            return Response.ok(AccessJson.of(user));
                        }));
    }

    private Future<Response> setPassword(Call call) {
        return call.json(PASSWORD::from)
                .compose(access.passwords()::hash)
                .compose(hash ->
                        backend.change(call.who(), work -> access.users().setPassword(work, call.id(), hash)))
                .map(Response.noContent());
    }
}
