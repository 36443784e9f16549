package io.carillon.platform.http;

import io.carillon.platform.auth.Principal;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One kind of credential. They are tried in turn until one knows the caller. */
@FunctionalInterface
public interface Authenticator {
    /** Empty if the request has no such credential, or an unknown one. A failure refuses the request. */
    Future<Optional<Principal>> identify(HttpServerRequest request);

    /** For tokens in {@code Authorization: Bearer}. */
    static Authenticator bearer(Function<String, Future<Optional<Principal>>> lookup) {
        return request -> {
            String token = bearerToken(request);
            return token == null ? Future.succeededFuture(Optional.empty()) : lookup.apply(token);
        };
    }

    static @Nullable String bearerToken(HttpServerRequest request) {
        String scheme = "Bearer ";
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? header.substring(scheme.length()).strip()
                : null;
    }
}
