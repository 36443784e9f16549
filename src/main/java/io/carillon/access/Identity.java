package io.carillon.access;

import io.carillon.access.login.Session;
import io.carillon.access.token.AdminToken;
import io.carillon.access.token.ApiToken;
import io.carillon.access.user.Ranks;
import io.carillon.access.user.Rights;
import io.carillon.access.user.User;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A principal with the credential that it came by: a session, a named API token, or with neither the administrator's token.
 *
 * @param rights the principal's, with the names of their groups
 */
public record Identity(
        Principal who,
        Rights rights,
        @Nullable Session session,
        @Nullable ApiToken token) {
    public static final Identity ADMIN_TOKEN = new Identity(AdminToken.HOLDER, Rights.ADMINISTRATOR, null, null);

    public static Identity of(Session session, User user) {
        return new Identity(Ranks.principal(user.name(), user.rights()), user.rights(), session, null);
    }

    /** A token has only those of its rights that its owner has now. */
    public static Identity of(ApiToken token, Rights owners) {
        Rights rights = Ranks.common(token.rights(), owners);
        return new Identity(Ranks.principal(token.label(), rights), rights, null, token);
    }

    /** The user who is logged in; null for a token. */
    public @Nullable Long userId() {
        return session == null ? null : session.userId();
    }

    public @Nullable Instant expiresAt() {
        if (session != null) {
            return session.expiresAt();
        }
        return token == null ? null : token.expiresAt();
    }

    /** Whose sessions and tokens it may see and end: null for everybody's. A token has no say over its owner's. */
    public @Nullable Long manages() {
        if (session == null) {
            who.require(Permission.ADMINISTRATOR);
        }
        return who.administrator() ? null : userId();
    }
}
