package io.carillon.access;

import io.carillon.access.login.Logins;
import io.carillon.access.login.Sessions;
import io.carillon.access.token.ApiTokens;
import io.carillon.access.user.Passwords;
import io.carillon.access.user.Users;
import io.carillon.core.Backend;

/** The use cases of users, sessions and API tokens, for every interface. */
public record Access(
        Identities identities, Passwords passwords, Logins logins, Sessions sessions, Users users, ApiTokens tokens) {
    public static Access of(Backend backend) {
        return of(backend, true);
    }

    public static Access of(Backend backend, boolean passwordLogin) {
        Identities identities = new Identities(backend.vertx(), backend.bus(), backend.database());
        Passwords passwords = new Passwords(backend.vertx());
        return new Access(
                identities,
                passwords,
                new Logins(backend, passwords, identities, passwordLogin),
                new Sessions(backend, identities),
                new Users(backend, identities),
                new ApiTokens(backend, identities));
    }
}
