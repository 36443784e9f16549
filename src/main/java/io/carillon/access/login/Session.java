package io.carillon.access.login;

import io.carillon.platform.auth.Visitor;
import java.time.Instant;

/** One login. It ends at {@code expiresAt}, or sooner if it is not used. */
public record Session(
        long id,
        long userId,
        String user,
        boolean federated,
        SessionScope scope,
        Visitor visitor,
        Instant createdAt,
        Instant seenAt,
        Instant expiresAt) {}
