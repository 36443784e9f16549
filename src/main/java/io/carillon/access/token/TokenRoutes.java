package io.carillon.access.token;

import io.carillon.access.AccessJson;
import io.carillon.access.Credentials;
import io.carillon.access.user.RightsInput;
import io.carillon.access.user.Users;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Endpoint;
import io.carillon.platform.http.Paging;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named API tokens. */
public record TokenRoutes(ApiTokens tokens, Credentials credentials, InstantSource clock) {
    private static final String ALL = "/api/v1/tokens";
    private static final Duration USUAL_LIFETIME = Duration.ofDays(90);
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(36_500);

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.SIGNED_IN,
                                call -> credentials
                                        .with(call, caller -> tokens.list(caller, call.paging()))
                                        .map(page -> Response.ok(page.map(AccessJson::of))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.VIEWER, this::create).withBody(),
                Endpoint.delete(
                        ALL + "/{id}",
                        Permission.SIGNED_IN,
                        call -> credentials
                                .with(call, caller -> tokens.revoke(caller, call.id()))
                                .map(Response.noContent())));
    }

    private Future<Response> create(Call call) {
        return call.json(body -> body.object(RightsInput.fieldsWith("name", "expiresAt", "expiresIn")))
                .compose(body -> credentials.with(
                        call,
                        caller -> tokens.create(
                                caller,
                                body.get("name").line(Users.NAME_LENGTH),
                                RightsInput.read(body),
                                expiry(body))))
                .map(issued -> Response.created(AccessJson.of(issued)));
    }

    private @Nullable Instant expiry(Value body) {
        Value at = body.get("expiresAt");
        Value in = body.get("expiresIn");
        if (at.isPresent() && in.isPresent()) {
            throw in.invalid(Phrase.of("access.oneExpiry"));
        }
        if ("never".equals(in.raw())) {
            return null;
        }
        return at.or(
                clock.instant().plus(in.or(USUAL_LIFETIME, v -> v.duration(Duration.ofSeconds(1), LONGEST_LIFETIME))),
                Value::instant);
    }
}
