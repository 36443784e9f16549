package io.carillon.access.token;

import io.carillon.access.Identities;
import io.carillon.access.Identity;
import io.carillon.access.user.RightsInput;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Users make, see and revoke their own tokens; administrators see and revoke everybody's. */
public final class ApiTokens {
    /** A new token, and the only copy of its secret. */
    public record Issued(ApiToken token, String secret) {
        @Override
        public String toString() {
            return token.label();
        }
    }

    private static final int MAX_PER_OWNER = 1000;

    private final Backend backend;
    private final Identities identities;

    public ApiTokens(Backend backend, Identities identities) {
        this.backend = backend;
        this.identities = identities;
    }

    public Future<Page<ApiToken>> list(Identity caller, Paging paging) {
        Long ownerId = caller.manages();
        return backend.database().session(tx -> ApiTokenStore.list(tx, ownerId, paging));
    }

    /** With no expiry it lasts until it is revoked. */
    public Future<Issued> create(Identity caller, String name, RightsInput rights, @Nullable Instant expiresAt) {
        if (caller.token() != null) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("access.tokenByToken"));
        }
        if (!rights.administrator()
                && rights.everywhere() == null
                && rights.roles().isEmpty()) {
            throw new InvalidInput("roles", Phrase.of("access.tokenNeedsRight"));
        }
        if (expiresAt != null && !expiresAt.isAfter(backend.clock().instant())) {
            throw new InvalidInput("expiresAt", Phrase.of("access.expiryPast", expiresAt));
        }
        String secret = Identities.TOKEN_PREFIX + Secrets.newToken();
        return backend.change(
                caller.who(),
                work -> checkRoom(work.tx(), caller.userId())
                        .compose(room -> rights.givenBy(work))
                        .compose(given -> ApiTokenStore.insert(
                                work.tx(), name, Secrets.hash(secret), caller.userId(), given, expiresAt))
                        .map(made -> made.orElseThrow(() -> Refusal.conflict(
                                new InvalidInput("name", Phrase.of("access.tokenTaken", Words.quote(name))))))
                        .compose(
                                token -> work.audit(entry(work, "create", token).with(null, terms(token)))
                                        .map(new Issued(token, secret))));
    }

    public Future<Void> revoke(Identity caller, long id) {
        Long ownerId = caller.manages();
        return backend.change(caller.who(), work -> {
            work.tx().afterCommit(identities::forget);
            return ApiTokenStore.find(work.tx(), id)
                    .map(found -> found.filter(token -> ownerId == null || ownerId.equals(token.ownerId()))
                            .orElseThrow(() -> Refusal.notFound(Phrase.of("access.token", id))))
                    .compose(token -> work.audit(entry(work, "revoke", token).with(terms(token), null)))
                    .compose(audited -> ApiTokenStore.delete(work.tx(), id));
        });
    }

    private static Future<Void> checkRoom(Tx tx, @Nullable Long ownerId) {
        return ApiTokenStore.count(tx, ownerId)
                .compose(count -> count < MAX_PER_OWNER
                        ? Future.succeededFuture()
                        : Future.failedFuture(Refusal.conflict(Phrase.of("access.tooManyTokens", MAX_PER_OWNER))));
    }

    private static Map<String, Object> terms(ApiToken token) {
        Map<String, Object> terms = token.rights().toMap();
        terms.put("expiresAt", Objects.toString(token.expiresAt(), "never"));
        return terms;
    }

    private static AuditEntry entry(Work work, String action, ApiToken token) {
        return new AuditEntry(work.who().name(), action, "token/" + token.id(), token.label(), null, null, null);
    }
}
