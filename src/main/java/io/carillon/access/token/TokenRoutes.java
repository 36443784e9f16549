package io.carillon.access.token;

import static io.carillon.input.FieldType.INSTANT;
import static io.carillon.input.FieldType.line;

import io.carillon.access.AccessJson;
import io.carillon.access.Credentials;
import io.carillon.access.user.RightsInput;
import io.carillon.access.user.Users;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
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
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named API tokens. */
public record TokenRoutes(ApiTokens tokens, Credentials credentials, InstantSource clock) {
    private static final String ALL = "/api/v1/tokens";
    private static final Duration USUAL_LIFETIME = Duration.ofDays(90);
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(36_500);

    private static final Shape NEW = new Shape("NewApiToken").including(RightsInput.SHAPE);
    private static final Field<String> NAME = NEW.required("name", line(Users.NAME_LENGTH), "");
    private static final Field<Instant> EXPIRES_AT = NEW.optional("expiresAt", INSTANT, "Either this or expiresIn");
    private static final Field<Duration> EXPIRES_IN = NEW.optional(
            "expiresIn",
            FieldType.plain(in -> in.duration(Duration.ofSeconds(1), LONGEST_LIFETIME), Map.of("type", "string")),
            "A duration, or never. By default 90d");

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                                ALL,
                                Permission.SIGNED_IN,
                                call -> credentials
                                        .with(call, caller -> tokens.list(caller, call.paging()))
                                        .map(page -> Response.ok(page.map(AccessJson::of))))
                        .taking(Paging.FIELDS),
                Endpoint.post(ALL, Permission.VIEWER, this::create).withBody(NEW),
                Endpoint.delete(
                        ALL + "/{id}",
                        Permission.SIGNED_IN,
                        call -> credentials
                                .with(call, caller -> tokens.revoke(caller, call.id()))
                                .map(Response.noContent())));
    }

    private Future<Response> create(Call call) {
        return call.json(body -> body)
                .compose(body -> credentials.with(
                        call, caller -> tokens.create(caller, NAME.from(body), RightsInput.read(body), expiry(body))))
                .map(issued -> Response.created(AccessJson.of(issued)));
    }

    private @Nullable Instant expiry(Value body) {
        Value at = EXPIRES_AT.in(body);
        Value in = EXPIRES_IN.in(body);
        if (at.isPresent() && in.isPresent()) {
            throw in.invalid(Phrase.of("access.oneExpiry"));
        }
        if ("never".equals(in.raw())) {
            return null;
        }
        return EXPIRES_AT.or(body, clock.instant().plus(EXPIRES_IN.or(body, USUAL_LIFETIME)));
    }
}
