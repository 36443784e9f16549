package io.carillon.platform.auth;

/** The least that a caller needs to get past a route. The use case then checks the group of what is touched. */
public enum Permission {
    /** Anyone; the route shows nothing private, or checks a credential of its own. */
    PUBLIC,
    /** A group's token, which the use case checks. */
    EXECUTOR,
    SIGNED_IN,
    /** This role or a higher one, in at least one group. */
    VIEWER,
    OPERATOR,
    EDITOR,
    ADMINISTRATOR;

    public boolean needsPrincipal() {
        return this != PUBLIC && this != EXECUTOR;
    }
}
