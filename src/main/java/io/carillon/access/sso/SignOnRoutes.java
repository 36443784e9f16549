package io.carillon.access.sso;

import io.carillon.access.Credentials;
import io.carillon.access.Identity;
import io.carillon.access.login.Session;
import io.carillon.core.Backend;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Response;
import io.carillon.platform.net.CallFailure;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ways to sign in, and the browser's trips to the provider and back. */
public final class SignOnRoutes {
    static final String CALLBACK = "/oidc/callback";

    private static final Duration ATTEMPT_LIFETIME = Duration.ofMinutes(10);
    private static final int LOGGED_LENGTH = 300;
    private static final Logger LOG = LoggerFactory.getLogger(SignOnRoutes.class);

    private record Ways(boolean password, boolean singleSignOn) {}

    private record Logout(@Nullable String url) {}

    private final SignOnSettings settings;
    private final Credentials credentials;
    private final OpenIdProvider provider;
    private final ProviderUsers users;

    private SignOnRoutes(Backend backend, Credentials credentials, SignOnSettings settings) {
        this.settings = settings;
        this.credentials = credentials;
        provider = new OpenIdProvider(backend.vertx(), settings);
        users = new ProviderUsers(backend, credentials.identities(), settings);
    }

    /** {@code settings} is null on a node without single sign-on. */
    public static List<Endpoint> endpoints(
            Backend backend, Credentials credentials, @Nullable SignOnSettings settings) {
        SignOnRoutes routes = settings == null ? null : new SignOnRoutes(backend, credentials, settings);
        Ways ways = new Ways(settings == null || settings.passwordLogin(), settings != null);
        List<Endpoint> endpoints = new ArrayList<>();
        endpoints.add(Endpoint.get(
                "/api/v1/session/ways", Permission.PUBLIC, call -> Future.succeededFuture(Response.ok(ways))));
        endpoints.add(Endpoint.get(
                "/api/v1/session/provider-logout",
                Permission.SIGNED_IN,
                call -> (routes == null
                                ? Future.succeededFuture(Optional.<String>empty())
                                : credentials.with(call, routes::logoutUrl))
                        .map(url -> Response.ok(new Logout(url.orElse(null))))));
        if (routes != null) {
            endpoints.add(Endpoint.get("/oidc/login", Permission.PUBLIC, routes::leave)
                    .outsideApi());
            endpoints.add(
                    Endpoint.get(CALLBACK, Permission.PUBLIC, routes::comeBack).outsideApi());
        }
        return endpoints;
    }

    private Future<Response> leave(Call call) {
        SignOnAttempt attempt = SignOnAttempt.begin();
        return provider.signInUrl(attempt, call.context().request().params().contains("afresh"))
                .map(url ->
                        withCookie(redirect(url), attemptCookie(attempt.state(), attempt.secret(), ATTEMPT_LIFETIME)))
                .recover(failure -> Future.succeededFuture(failed("unreachable", failure)));
    }

    private Future<Response> comeBack(Call call) {
        HttpServerRequest request = call.context().request();
        String state = request.getParam("state", "");
        Cookie cookie = request.getCookie(SignOnAttempt.cookieName(state));
        SignOnAttempt attempt = new SignOnAttempt(cookie == null ? "" : cookie.getValue());
        if (attempt.secret().isEmpty() || !attempt.state().equals(state)) {
            return Future.succeededFuture(toConsole("expired"));
        }
        String code = request.getParam("code");
        Future<OpenIdProvider.Person> person = code == null
                ? Future.failedFuture("the provider answered " + request.getParam("error"))
                : provider.redeem(attempt, code);
        return person.compose(known -> users.admit(known, credentials.site().visitor(request)))
                .map(session -> session.map(value -> withCookie(toConsole("done"), sessionCookie(request, value)))
                        .orElseGet(() -> toConsole("unmapped")))
                .recover(failure -> Future.succeededFuture(failed("failed", failure)))
                .map(response -> withCookie(response, attemptCookie(state, "", Duration.ZERO)));
    }

    /** A provider that is down must not keep anybody from logging out here. */
    private Future<Optional<String>> logoutUrl(Identity caller) {
        Session session = caller.session();
        return session == null
                ? Future.succeededFuture(Optional.empty())
                : users.backend()
                        .database()
                        .session(tx -> SignOnStore.idToken(tx, session.id()))
                        .compose(token -> token.map(
                                        idToken -> provider.signOutUrl(idToken).otherwise(Optional.empty()))
                                .orElseGet(() -> Future.succeededFuture(Optional.empty())));
    }

    /** A browser that comes from the provider sends no Origin, by which the site would tell HTTPS behind a proxy. */
    private String sessionCookie(HttpServerRequest request, String value) {
        String cookie = credentials.site().cookie(request, Credentials.COOKIE, value, settings.sessionLifetime());
        return isHttps() && !cookie.contains("; Secure") ? cookie + "; Secure" : cookie;
    }

    /** Lax, since it has to come along when the provider sends the browser back. */
    private String attemptCookie(String state, String value, Duration lifetime) {
        return Cookie.cookie(SignOnAttempt.cookieName(state), value)
                .setPath(settings.consoleUrl().getRawPath() + CALLBACK)
                .setMaxAge(lifetime.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(isHttps())
                .encode();
    }

    private boolean isHttps() {
        return "https".equalsIgnoreCase(settings.consoleUrl().getScheme());
    }

    private Response failed(String outcome, Throwable failure) {
        String cause = CallFailure.explain(failure).toString();
        LOG.warn(
                "A sign-in through {} failed: {}",
                settings.issuer(),
                Messages.cut(cause, LOGGED_LENGTH).replaceAll("\\p{Cc}", " "));
        return toConsole(outcome);
    }

    /** Only a word travels, which the console has its own text for, so a link cannot make it say anything else. */
    private Response toConsole(String outcome) {
        return redirect(settings.consoleUrl() + "/#/sign-on/" + outcome);
    }

    private static Response redirect(String url) {
        return response -> response.setStatusCode(302)
                .putHeader("Location", url)
                .putHeader("Cache-Control", "no-store")
                .end();
    }

    private static Response withCookie(Response rest, String cookie) {
        return response -> {
            response.headers().add("Set-Cookie", cookie);
            return rest.send(response);
        };
    }
}
