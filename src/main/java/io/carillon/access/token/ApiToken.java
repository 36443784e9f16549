package io.carillon.access.token;

import io.carillon.access.user.Rights;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program's credential. One made with the administrator's token has no owner. */
public record ApiToken(
        long id,
        String name,
        @Nullable Long ownerId,
        @Nullable String owner,
        Rights rights,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant lastUsedAt) {
    /** Its name in the audit trail. No user's name has a colon, so it cannot pass for one. */
    public String label() {
        return Objects.requireNonNullElse(owner, "token") + ":" + name;
    }
}
