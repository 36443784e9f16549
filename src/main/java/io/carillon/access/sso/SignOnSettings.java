package io.carillon.access.sso;

import io.carillon.access.login.SessionScope;
import io.carillon.access.user.RightsInput;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.JsonText;
import io.vertx.core.buffer.Buffer;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code oidc} settings of a node.
 *
 * @param issuer with no slash at its end
 * @param clientSecret null for a public client
 * @param roles by the name of a group at the provider
 * @param tokenLifetime how long after their last sign-in a user's API tokens work
 * @param consoleUrl with no slash at its end
 */
public record SignOnSettings(
        String issuer,
        String clientId,
        @Nullable String clientSecret,
        List<String> scopes,
        String nameClaim,
        String groupsClaim,
        Map<String, RightsInput> roles,
        Duration sessionLifetime,
        Duration tokenLifetime,
        boolean passwordLogin,
        URI consoleUrl) {
    private static final int TEXT_LENGTH = 1000;
    private static final int MAX_MAPPED_GROUPS = 5000;
    private static final int ROLES_LENGTH = 1 << 20;
    private static final Duration SHORTEST = Duration.ofMinutes(1);

    public static SignOnSettings read(Value oidc, @Nullable URI publicUrl) {
        oidc.object(
                "issuer",
                "clientId",
                "clientSecret",
                "scopes",
                "nameClaim",
                "groupsClaim",
                "roles",
                "sessionLifetime",
                "tokenLifetime",
                "passwordLogin");
        if (publicUrl == null) {
            throw oidc.invalid(Phrase.of("sso.needsPublicUrl"));
        }
        String scopes = "openid " + oidc.get("scopes").or("profile", v -> v.line(TEXT_LENGTH));
        return new SignOnSettings(
                issuer(oidc.get("issuer")),
                oidc.get("clientId").line(TEXT_LENGTH),
                oidc.get("clientSecret").orNull(v -> v.line(TEXT_LENGTH)),
                Stream.of(scopes.split("[\\s,]+")).distinct().toList(),
                oidc.get("nameClaim").or("preferred_username", v -> v.line(TEXT_LENGTH)),
                oidc.get("groupsClaim").or("groups", v -> v.line(TEXT_LENGTH)),
                roles(oidc.get("roles")),
                oidc.get("sessionLifetime")
                        .or(Duration.ofHours(8), v -> v.duration(SHORTEST, SessionScope.CONSOLE.lifetime())),
                oidc.get("tokenLifetime").or(Duration.ofDays(7), v -> v.duration(SHORTEST, Duration.ofDays(365))),
                oidc.get("passwordLogin").or(true, Value::bool),
                publicUrl);
    }

    /** The highest rights that any of these groups gives; empty if none of them is mapped. */
    Optional<RightsInput> rightsOf(List<String> groups) {
        return groups.stream().map(roles::get).filter(Objects::nonNull).reduce(SignOnSettings::together);
    }

    /** Without the secret that a record would print. */
    @Override
    public String toString() {
        return clientId + " at " + issuer;
    }

    private static RightsInput together(RightsInput a, RightsInput b) {
        Map<String, Role> roles = new HashMap<>(a.roles());
        b.roles().forEach((group, role) -> roles.merge(group, role, (one, other) -> one.includes(other) ? one : other));
        Role everywhere = Stream.of(a.everywhere(), b.everywhere())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new RightsInput(a.administrator() || b.administrator(), everywhere, roles, a.scripts() || b.scripts());
    }

    /** The provider's keys come from there, so anything but loopback needs TLS. */
    private static String issuer(Value value) {
        String issuer = value.line(TEXT_LENGTH).replaceAll("/+$", "");
        if (!issuer.matches("(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1))(:\\d{1,5})?(/[\\w.~/-]*)?")) {
            throw value.expected(Phrase.of("sso.issuer"));
        }
        return issuer;
    }

    /** A variable gives them as JSON. */
    private static Map<String, RightsInput> roles(Value value) {
        Value mapping;
        try {
            mapping = value.raw() instanceof Untyped
                    ? new Value(
                            value.path(),
                            JsonText.read(Buffer.buffer(value.text(ROLES_LENGTH)))
                                    .raw())
                    : value;
        } catch (InvalidInput e) {
            throw value.invalid(e.reason());
        }
        return mapping.map(
                MAX_MAPPED_GROUPS,
                rights -> RightsInput.read(rights.object("administrator", "role", "roles", "scripts")));
    }
}
