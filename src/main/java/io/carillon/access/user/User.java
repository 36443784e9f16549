package io.carillon.access.user;

import java.text.Normalizer;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A person who logs in. {@code version} counts the changes of their rights, and a {@code federated} one comes from the OpenID provider. */
public record User(
        long id,
        String name,
        Rights rights,
        boolean hasPassword,
        boolean federated,
        int version,
        Instant createdAt,
        @Nullable Instant lastLoginAt) {
    /** What two names have in common if they are the same user's. */
    public static String key(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
