package io.carillon.access;

import io.carillon.access.login.SessionScope;
import io.carillon.access.token.AdminToken;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.http.Authenticator;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.PublicSite;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;
import java.util.function.Function;

/** Tells a request's caller by a named API token, or else by the console's cookie. */
public record Credentials(Identities identities, PublicSite site) implements Authenticator {
    public static final String COOKIE = "carillon_session";

    /** The id of the user whom a tab shows. Tabs share the cookie, which a login in one of them replaces for all. */
    private static final String EXPECTED_USER = "Carillon-User";

    @Override
    public Future<Optional<Principal>> identify(HttpServerRequest request) {
        return lookUp(request).map(found -> found.map(Identity::who));
    }

    /** The credential with which a call was admitted. */
    public <T> Future<T> with(Call call, Function<Identity, Future<T>> use) {
        return call.who().equals(AdminToken.HOLDER)
                ? use.apply(Identity.ADMIN_TOKEN)
                : lookUp(call.context().request())
                        .compose(found -> use.apply(found.orElseThrow(
                                () -> new Refusal(Refusal.Kind.UNAUTHENTICATED, Phrase.of("access.noLongerValid")))));
    }

    /** A wrong token is never made up for by a cookie, since its sender meant to act with the token's rights. */
    private Future<Optional<Identity>> lookUp(HttpServerRequest request) {
        String token = Authenticator.bearerToken(request);
        if (token != null) {
            return identities.ofToken(token);
        }
        Cookie cookie = request.getCookie(COOKIE);
        if (cookie == null) {
            return Future.succeededFuture(Optional.empty());
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            site.requireOwnOrigin(request);
        }
        String expected = request.getHeader(EXPECTED_USER);
        return identities
                .ofSession(cookie.getValue(), SessionScope.CONSOLE)
                .map(found -> found.filter(
                        identity -> expected == null || expected.equals(String.valueOf(identity.userId()))));
    }
}
