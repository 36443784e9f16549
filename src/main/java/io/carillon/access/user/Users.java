package io.carillon.access.user;

import io.carillon.access.Identities;
import io.carillon.access.login.SessionStore;
import io.carillon.access.login.Throttle;
import io.carillon.access.token.AdminToken;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Users are managed by administrators. Passwords come hashed, from {@link Passwords}, so that no transaction waits for that. */
public final class Users {
    public static final int NAME_LENGTH = 100;

    /** Who the audit trail credits with what is done on a node's host. */
    static final Principal HOST = Principal.administrator("(host)");

    private final Backend backend;
    private final Identities identities;

    public Users(Backend backend, Identities identities) {
        this.backend = backend;
        this.identities = identities;
    }

    /** The audit trail's other names (of tokens, and of the host) cannot be taken. */
    public static String name(Value value) {
        String name = value.line(NAME_LENGTH);
        String key = User.key(name);
        if (key.contains(":")
                || key.startsWith("(")
                || key.equals(AdminToken.HOLDER.name())
                || key.matches(".*\\p{Cf}.*")) {
            throw value.expected(Phrase.of("access.userName", AdminToken.HOLDER.name()));
        }
        return name;
    }

    public Future<Page<User>> list(Principal who, Paging paging) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> UserStore.list(tx, paging));
    }

    public Future<User> get(Principal who, long id) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> find(tx, id));
    }

    /** Without a hash, the user cannot log in until an administrator sets a password. */
    public Future<User> create(Work work, String name, @Nullable String passwordHash, RightsInput rights) {
        return createIfAbsent(work, name, passwordHash, rights)
                .map(made -> made.orElseThrow(() ->
                        Refusal.conflict(new InvalidInput("name", Phrase.of("access.userTaken", Words.quote(name))))));
    }

    /** Empty, with nothing changed, if the name is taken in any letter case. An import passes {@link Passwords#wrap}'s hash. */
    public Future<Optional<User>> createIfAbsent(
            Work work, String name, @Nullable String passwordHash, RightsInput rights) {
        work.who().require(Permission.ADMINISTRATOR);
        return rights.givenBy(work).compose(given -> insert(work, name(new Value("name", name)), passwordHash, given));
    }

    /** With a version, only if nobody has changed the rights since it was read. */
    public Future<User> setRights(Work work, long id, RightsInput rights, @Nullable Integer version) {
        return locked(work, id).map(Users::local).compose(before -> {
            if (version != null && version != before.version()) {
                throw Refusal.conflict(new InvalidInput("version", Phrase.of("access.userChanged", before.name())));
            }
            return rights.givenBy(work)
                    .compose(given -> given.equals(before.rights())
                            ? Future.succeededFuture(before)
                            : change(work, before, given));
        });
    }

    /** Ends the user's sessions, and lifts a block on their logins. */
    public Future<Void> setPassword(Work work, long id, String passwordHash) {
        return locked(work, id).compose(user -> replacePassword(work, user, passwordHash, null));
    }

    public Future<Void> delete(Work work, long id) {
        return locked(work, id)
                .compose(user -> UserStore.delete(work.tx(), id)
                        .compose(deleted -> keepAnAdministrator(work.tx(), user))
                        .compose(kept -> work.audit(
                                entry(work, "delete", user).with(user.rights().toMap(), null))));
    }

    public static Future<Optional<User>> insert(Work work, String name, @Nullable String passwordHash, Rights rights) {
        return UserStore.insert(work.tx(), name, passwordHash, rights)
                .compose(made -> work.audit(made.stream()
                                .map(user -> entry(work, "create", user).with(null, rights.toMap()))
                                .toList())
                        .map(made));
    }

    public static Future<Void> replacePassword(Work work, User user, String passwordHash, @Nullable Long keptSession) {
        Tx tx = work.tx();
        return UserStore.setPassword(tx, local(user).id(), passwordHash)
                .compose(set -> SessionStore.endAll(tx, user.id(), keptSession))
                .compose(ended -> Throttle.lift(tx, user.name()))
                .compose(lifted -> work.audit(entry(work, "set_password", user)));
    }

    public static AuditEntry entry(String who, String action, long userId, String name) {
        return new AuditEntry(who, action, "user/" + userId, name, null, null, null);
    }

    private static AuditEntry entry(Work work, String action, User user) {
        return entry(work.who().name(), action, user.id(), user.name());
    }

    public static Future<User> change(Work work, User before, Rights rights) {
        return UserStore.setRights(work.tx(), before.id(), rights)
                .compose(after -> keepAnAdministrator(work.tx(), before)
                        .compose(kept -> work.audit(entry(work, "update", after)
                                .with(before.rights().toMap(), rights.toMap())))
                        .map(after));
    }

    private Future<User> locked(Work work, long id) {
        work.who().require(Permission.ADMINISTRATOR);
        // The notice comes too late for a request that follows the reply at once.
        work.tx().afterCommit(identities::forget);
        return Locks.users(work.tx()).compose(held -> find(work.tx(), id));
    }

    /** Rights given here would be gone at the next sign-in, and a password would outlast removal at the provider. */
    private static User local(User user) {
        if (user.federated()) {
            throw Refusal.conflict(Phrase.of("sso.providerDecides", user.name()));
        }
        return user;
    }

    private static Future<User> find(Tx tx, long id) {
        return UserStore.find(tx, id)
                .map(found -> found.orElseThrow(() -> Refusal.notFound(Phrase.of("access.user", id))));
    }

    private static Future<Void> keepAnAdministrator(Tx tx, User changed) {
        return UserStore.administrators(tx)
                .compose(left -> left.isEmpty() && changed.rights().administrator()
                        ? Future.failedFuture(Refusal.conflict(Phrase.of("access.lastAdministrator", changed.name())))
                        : Future.succeededFuture());
    }
}
