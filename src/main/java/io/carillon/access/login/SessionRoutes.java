package io.carillon.access.login;

import static io.carillon.input.FieldType.line;

import io.carillon.access.Access;
import io.carillon.access.AccessJson;
import io.carillon.access.Credentials;
import io.carillon.access.user.Passwords;
import io.carillon.access.user.Users;
import io.carillon.input.Field;
import io.carillon.input.Shape;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Visitor;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;

/** Logging in and out, one's own password, and the list of sessions. */
public record SessionRoutes(Access access, Credentials credentials) {
    private static final String OWN = "/api/v1/session";
    private static final String ALL = "/api/v1/sessions";
    private static final int LOGIN_BYTES = 16 << 10;

    private static final Shape LOGIN = new Shape("Login");
    private static final Field<String> NAME = LOGIN.required("name", line(Users.NAME_LENGTH), "");
    private static final Field<String> PASSWORD = LOGIN.required("password", Passwords.GIVEN, "");

    private static final Shape CHANGE = new Shape("PasswordChange");
    private static final Field<String> CURRENT = CHANGE.required("current", Passwords.GIVEN, "");
    private static final Field<String> NEW_PASSWORD = CHANGE.required("password", Passwords.CHOSEN, "");

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.post(OWN, Permission.PUBLIC, this::logIn)
                        .withBody(LOGIN)
                        .withBodyLimit(LOGIN_BYTES),
                Endpoint.get(
                        OWN,
                        Permission.SIGNED_IN,
                        call -> credentials.with(
                                call, caller -> Future.succeededFuture(Response.ok(AccessJson.of(caller))))),
                Endpoint.delete(
                        OWN,
                        Permission.SIGNED_IN,
                        call -> credentials
                                .with(call, access.sessions()::logOut)
                                .map(withCookie(call, Response.noContent(), "", Duration.ZERO))),
                Endpoint.put(OWN + "/password", Permission.SIGNED_IN, this::changePassword)
                        .withBody(CHANGE),
                Endpoint.get(ALL, Permission.SIGNED_IN, this::list).taking(Paging.FIELDS),
                Endpoint.delete(
                        ALL + "/{id}",
                        Permission.SIGNED_IN,
                        call -> credentials
                                .with(call, caller -> access.sessions().revoke(caller, call.id()))
                                .map(Response.noContent())));
    }

    private Future<Response> logIn(Call call) {
        credentials.site().requireOwnOrigin(call.context().request());
        return call.json(body -> body)
                .compose(body -> access.logins()
                        .logIn(NAME.from(body), PASSWORD.from(body), SessionScope.CONSOLE, visitor(call)))
                .map(opened -> withCookie(
                        call,
                        Response.ok(AccessJson.of(opened.identity())),
                        opened.cookie(),
                        SessionScope.CONSOLE.lifetime()));
    }

    private Future<Response> changePassword(Call call) {
        return call.json(body -> body)
                .compose(body -> credentials.with(
                        call,
                        caller -> access.logins()
                                .changePassword(caller, CURRENT.from(body), NEW_PASSWORD.from(body), visitor(call))))
                .map(Response.noContent());
    }

    private Future<Response> list(Call call) {
        return credentials.with(
                call,
                caller -> access.sessions()
                        .list(caller, call.paging())
                        .map(page -> Response.ok(page.map(session -> AccessJson.of(session, caller)))));
    }

    private Visitor visitor(Call call) {
        return credentials.site().visitor(call.context().request());
    }

    private Response withCookie(Call call, Response response, String value, Duration lifetime) {
        return response.withHeader(
                "Set-Cookie", credentials.site().cookie(call.context().request(), Credentials.COOKIE, value, lifetime));
    }
}
