package io.carillon.xxljob.management;

import io.carillon.access.Access;
import io.carillon.access.Identity;
import io.carillon.access.login.SessionScope;
import io.carillon.access.user.Passwords;
import io.carillon.access.user.Users;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.PublicSite;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Logins whose session is good for the management endpoints, and for nothing else. */
final class LoginEndpoints {
    private static final SessionScope SCOPE = SessionScope.XXL_JOB;
    private static final String SET_COOKIE = "Set-Cookie";

    private final Access access;
    private final PublicSite site;

    LoginEndpoints(Access access, PublicSite site) {
        this.access = access;
        this.site = site;
    }

    Future<Response> logIn(Call call, Generation generation) {
        HttpServerRequest request = call.context().request();
        return Forms.read(call)
                .compose(form -> access.logins()
                        .logIn(
                                form.get("userName").line(Users.NAME_LENGTH),
                                Passwords.read(form.get("password")),
                                SCOPE,
                                site.visitor(request)))
                .map(opened -> done(request, generation, opened.cookie(), SCOPE.lifetime()));
    }

    Future<Response> logOut(Call call, Generation generation) {
        HttpServerRequest request = call.context().request();
        return identify(request)
                .compose(identity -> identity.map(access.sessions()::logOut).orElseGet(Future::succeededFuture))
                .map(ended -> done(request, generation, "", Duration.ZERO));
    }

    Future<Optional<Identity>> identify(HttpServerRequest request) {
        Cookie newer = request.getCookie(Generation.NEWER.cookie);
        Cookie cookie = newer != null ? newer : request.getCookie(Generation.OLDER.cookie);
        return cookie == null
                ? Future.succeededFuture(Optional.empty())
                : access.identities().ofSession(cookie.getValue(), SCOPE);
    }

    private Response done(HttpServerRequest request, Generation generation, String cookie, Duration lifetime) {
        return generation
                .success(Value.of(Map.of()), null, Locale.ENGLISH)
                .withHeader(SET_COOKIE, site.cookie(request, generation.cookie, cookie, lifetime));
    }
}
