package io.carillon.access.login;

import java.time.Duration;

/** The endpoints for which a session is good, and how long it lasts. */
public enum SessionScope {
    /** The JSON API. */
    CONSOLE(Duration.ofHours(2), Duration.ofHours(24)),
    /** XXL-JOB's management endpoints. Their clients are programs, and many log in only once. */
    XXL_JOB(Duration.ofDays(7), Duration.ofDays(30));

    private final Duration idle;
    private final Duration lifetime;

    SessionScope(Duration idle, Duration lifetime) {
        this.idle = idle;
        this.lifetime = lifetime;
    }

    public Duration idle() {
        return idle;
    }

    public Duration lifetime() {
        return lifetime;
    }
}
