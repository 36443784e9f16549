package io.carillon.access.login;

import io.carillon.access.Identities;
import io.carillon.access.Identity;
import io.carillon.access.user.Passwords;
import io.carillon.access.user.User;
import io.carillon.access.user.UserStore;
import io.carillon.access.user.Users;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.audit.AuditStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.auth.Visitor;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every use case that is given somebody's password to check. They share one throttle. */
public final class Logins {
    /** A new session, and the only copy of its cookie. */
    public record Opened(Identity identity, String cookie) {
        @Override
        public String toString() {
            return identity.who().name();
        }
    }

    private static final String STRANGER = "(anonymous)";

    private final boolean allowed;
    private final Database database;
    private final Passwords passwords;
    private final Identities identities;
    private final PasswordCheckQueue checks;

    public Logins(Backend backend, Passwords passwords, Identities identities, boolean allowed) {
        this.allowed = allowed;
        this.database = backend.database();
        this.passwords = passwords;
        this.identities = identities;
        this.checks = new PasswordCheckQueue(backend.vertx());
    }

    /**
     * Opens a session that is good for one scope only; {@link Identities#ofSession} tells it again. Fails with a {@link
     * Refusal} that is the same for a wrong password and an unknown name.
     */
    public Future<Opened> logIn(String name, String password, SessionScope scope, Visitor visitor) {
        if (!allowed) {
            return Future.failedFuture(new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("sso.passwordsOff")));
        }
        return Future.succeededFuture(new Value("name", name))
                .compose(typed ->
                        check(typed.line(Users.NAME_LENGTH), Passwords.read(new Value("password", password)), visitor))
                .map(checked -> checked.orElseThrow(Logins::wrong))
                .compose(user -> passwords
                        .upgrade(password, user.hash())
                        .compose(rehashed ->
                                database.transaction(tx -> open(tx, user, rehashed.orElse(null), scope, visitor))));
    }

    /** Ends the user's other sessions. */
    public Future<Void> changePassword(Identity caller, String current, String password, Visitor visitor) {
        Session session = caller.session();
        if (session == null) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, Phrase.of("access.tokenHasNoPassword"));
        }
        return check(session.user(), current, visitor)
                .map(checked ->
                        checked.orElseThrow(() -> new InvalidInput("current", Phrase.of("access.notYourPassword"))))
                .compose(user -> passwords
                        .hash(password)
                        .compose(hash -> database.transaction(tx -> stillValid(tx, user)
                                .compose(held -> Users.replacePassword(
                                        new Work(tx, caller.who()), user.user(), hash, session.id())))))
                .andThen(changed -> identities.forget());
    }

    /** The throttle is asked before the queue too, so that those who are blocked take no place in it. */
    private Future<Optional<UserStore.Keyed>> check(String name, String password, Visitor visitor) {
        return database.session(tx -> Throttle.admit(tx, name, visitor))
                .compose(admitted -> checks.pass(() -> database.session(
                                tx -> Throttle.admit(tx, name, visitor).compose(still -> UserStore.named(tx, name)))
                        .compose(found -> passwords
                                .matches(
                                        password,
                                        found.map(UserStore.Keyed::hash).orElse(null))
                                .compose(right -> right
                                        ? Future.succeededFuture(found)
                                        : failed(name, found.map(UserStore.Keyed::user), visitor)))));
    }

    /** A name that is nobody's stays out of the trail: it may be a password in the wrong field. */
    private Future<Optional<UserStore.Keyed>> failed(String name, Optional<User> user, Visitor visitor) {
        AuditEntry entry = user.map(known -> Users.entry(STRANGER, "login_failed", known.id(), known.name()))
                .orElse(new AuditEntry(STRANGER, "login_failed", "user/unknown", "", null, null, null))
                .with(null, Map.of("address", visitor.address()));
        return database.transaction(
                        tx -> Throttle.failed(tx, name, visitor).compose(counted -> AuditStore.add(tx, List.of(entry))))
                .map(Optional.empty());
    }

    private static Future<Opened> open(
            Tx tx, UserStore.Keyed checked, @Nullable String rehashed, SessionScope scope, Visitor visitor) {
        User user = checked.user();
        String cookie = Secrets.newToken();
        AuditEntry entry = Users.entry(user.name(), "login", user.id(), user.name())
                .with(null, Map.of("address", visitor.address(), "scope", Words.of(scope)));
        return stillValid(tx, checked)
                .compose(held -> UserStore.noteLogin(tx, user.id(), rehashed))
                .compose(noted -> LoginStore.addFamiliar(tx, user.id(), visitor.network()))
                .compose(noted -> AuditStore.add(tx, List.of(entry)))
                .compose(audited -> SessionStore.open(tx, Secrets.hash(cookie), user.id(), scope, visitor))
                .map(session -> new Opened(Identity.of(session, user), cookie));
    }

    private static Future<Void> stillValid(Tx tx, UserStore.Keyed checked) {
        return UserStore.holdUnchanged(tx, checked)
                .compose(unchanged -> unchanged ? Future.succeededFuture() : Future.failedFuture(wrong()));
    }

    private static Refusal wrong() {
        return new Refusal(Refusal.Kind.UNAUTHENTICATED, Phrase.of("access.wrongLogin"));
    }
}
