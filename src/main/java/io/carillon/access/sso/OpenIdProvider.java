package io.carillon.access.sso;

import io.carillon.platform.net.Proxies;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.oauth2.OAuth2Auth;
import io.vertx.ext.auth.oauth2.OAuth2AuthorizationURL;
import io.vertx.ext.auth.oauth2.OAuth2FlowType;
import io.vertx.ext.auth.oauth2.OAuth2Options;
import io.vertx.ext.auth.oauth2.Oauth2Credentials;
import io.vertx.ext.auth.oauth2.providers.OpenIDConnectAuth;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Talks to the provider. A node starts and fires without it: it is first asked when somebody signs in. */
final class OpenIdProvider {
    private static final int PATIENCE_SECONDS = 10;
    private static final int CLOCK_LEEWAY_SECONDS = 60;

    /** Whom the provider vouches for. {@code name} is empty if it gives none. */
    record Person(String subject, String name, List<String> groups, String idToken) {}

    private final Vertx vertx;
    private final SignOnSettings settings;

    OpenIdProvider(Vertx vertx, SignOnSettings settings) {
        this.vertx = vertx;
        this.settings = settings;
    }

    /** @param afresh has the provider ask who is there, though it has a session with this browser */
    Future<String> signInUrl(SignOnAttempt attempt, boolean afresh) {
        OAuth2AuthorizationURL url = new OAuth2AuthorizationURL()
                .setRedirectUri(callbackUrl())
                .setScopes(settings.scopes())
                .setState(attempt.state())
                .setCodeChallenge(attempt.challenge())
                .setCodeChallengeMethod("S256")
                .putAdditionalParameter("nonce", attempt.nonce());
        if (afresh) {
            url.putAdditionalParameter("prompt", "login");
        }
        return discovered(provider -> Future.succeededFuture(provider.authorizeURL(url)));
    }

    Future<Person> redeem(SignOnAttempt attempt, String code) {
        return discovered(provider -> provider.authenticate(new Oauth2Credentials()
                        .setFlow(OAuth2FlowType.AUTH_CODE)
                        .setCode(code)
                        .setCodeVerifier(attempt.verifier())
                        .setRedirectUri(callbackUrl())))
                .map(user -> person(user, attempt));
    }

    /** Empty if the provider has no logout. */
    Future<Optional<String>> signOutUrl(String idToken) {
        JsonObject parameters = JsonObject.of(
                "client_id", settings.clientId(), "post_logout_redirect_uri", settings.consoleUrl() + "/");
        return discovered(provider -> Future.succeededFuture(Optional.ofNullable(
                provider.endSessionURL(User.create(JsonObject.of("id_token", idToken)), parameters))));
    }

    /** Endpoints and keys are read for each use. Sign-ins are rare, and so a key counts exactly while it is published. */
    private <T> Future<T> discovered(Function<OAuth2Auth, Future<T>> use) {
        return Future.succeededFuture(settings)
                .map(OpenIdProvider::options)
                .compose(options -> OpenIDConnectAuth.discover(vertx, options))
                .compose(provider ->
                        Future.succeededFuture(provider).compose(use).andThen(done -> provider.close()))
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private static OAuth2Options options(SignOnSettings settings) {
        HttpClientOptions http = new HttpClientOptions()
                .setKeepAlive(false)
                .setIdleTimeout(PATIENCE_SECONDS)
                .setProxyOptions(Proxies.ofThisProcess().of(URI.create(settings.issuer())));
        // RFC 6749 has both halves of Basic credentials form-encoded, which the library leaves out. It also uses the id
        // elsewhere, so one that encoding would change goes in the body, with its secret.
        String secret = settings.clientSecret();
        String basicSecret = secret != null && formEncoded(settings.clientId()).equals(settings.clientId())
                ? formEncoded(secret)
                : null;
        return new OAuth2Options()
                .setSite(settings.issuer())
                .setClientId(settings.clientId())
                .setClientSecret(basicSecret == null ? secret : basicSecret)
                .setUseBasicAuthorization(basicSecret != null)
                .setJWTOptions(new JWTOptions().setLeeway(CLOCK_LEEWAY_SECONDS))
                .setHttpClientOptions(http);
    }

    /** A tilde means itself either way, and so also works with a provider that does not decode. */
    private static String formEncoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("%7E", "~");
    }

    private String callbackUrl() {
        return settings.consoleUrl() + SignOnRoutes.CALLBACK;
    }

    /**
     * The library does not fail on an ID token whose signature, issuer or audience is wrong; it only leaves out its claims.
     * It checks neither the token's expiry nor its nonce, and lets a missing audience pass.
     */
    private Person person(User user, SignOnAttempt attempt) {
        JsonObject claims = user.attributes().getJsonObject("idToken", new JsonObject());
        require(!claims.isEmpty(), "is missing, or its signature, issuer or audience is wrong");
        require(settings.issuer().equals(claims.getString("iss", "").replaceAll("/+$", "")), "is of another issuer");
        require(texts(claims.getValue("aud")).contains(settings.clientId()), "is for another client");
        require(
                claims.getValue("exp") instanceof Number expiry
                        && expiry.longValue() + CLOCK_LEEWAY_SECONDS
                                > Instant.now().getEpochSecond(),
                "has expired");
        require(attempt.nonce().equals(claims.getValue("nonce")), "belongs to another sign-in");
        require(!claims.getString("sub", "").isEmpty(), "names no subject");
        return new Person(
                claims.getString("sub"),
                Objects.toString(claim(claims, settings.nameClaim()), ""),
                texts(claim(claims, settings.groupsClaim())),
                user.principal().getString("id_token"));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("the ID token " + otherwise);
        }
    }

    /** The claim of exactly this name, which may be a URL, or else the one at a path such as {@code realm_access.roles}. */
    private static @Nullable Object claim(JsonObject claims, String name) {
        String[] path = name.split("\\.", 2);
        return !claims.containsKey(name) && path.length == 2 && claims.getValue(path[0]) instanceof JsonObject inner
                ? claim(inner, path[1])
                : claims.getValue(name);
    }

    private static List<String> texts(@Nullable Object claim) {
        return (claim instanceof JsonArray list ? list.stream() : Stream.ofNullable(claim))
                .map(String::valueOf)
                .toList();
    }
}
