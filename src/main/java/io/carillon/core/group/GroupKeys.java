package io.carillon.core.group;

import io.carillon.protocol.Wire;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The tokens by which a group's executors are known. */
public record GroupKeys(
        int id,
        String name,
        boolean allowWeakToken,
        String token,
        @Nullable String previousToken,
        @Nullable Instant previousUntil) {
    /** Empty, or the one that XXL-JOB ships with. */
    public static boolean isWeak(String token) {
        return token.isEmpty() || token.equals("default_token");
    }

    public boolean accepts(String presented, Instant now) {
        if (isWeak(presented) && !allowWeakToken) {
            return false;
        }
        return Wire.tokenMatches(token, presented)
                || (previousToken != null
                        && previousUntil != null
                        && now.isBefore(previousUntil)
                        && Wire.tokenMatches(previousToken, presented));
    }

    @Override
    public String toString() {
        return name;
    }
}
