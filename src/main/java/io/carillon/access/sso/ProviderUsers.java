package io.carillon.access.sso;

import io.carillon.access.Identities;
import io.carillon.access.login.SessionScope;
import io.carillon.access.login.SessionStore;
import io.carillon.access.sso.OpenIdProvider.Person;
import io.carillon.access.user.Rights;
import io.carillon.access.user.RightsInput;
import io.carillon.access.user.User;
import io.carillon.access.user.UserStore;
import io.carillon.access.user.Users;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.GroupStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.auth.Visitor;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Makes the provider's word a user with rights and a session. */
record ProviderUsers(Backend backend, Identities identities, SignOnSettings settings) {
    /** Who the audit trail credits with the rights that the provider's groups give. */
    private static final Principal PROVIDER = Principal.administrator("(provider)");

    private static final RightsInput NO_RIGHTS = new RightsInput(false, null, Map.of(), false);
    private static final int NAME_LENGTH = 80;

    /** Gives the new session's cookie, or nothing to somebody with no mapped group, who also loses what they had. */
    Future<Optional<String>> admit(Person person, Visitor visitor) {
        Optional<RightsInput> mapped = settings.rightsOf(person.groups());
        return backend.change(PROVIDER, work -> {
            work.tx().afterCommit(identities::forget);
            return Locks.users(work.tx())
                    .compose(held -> SignOnStore.userOf(work.tx(), settings.issuer(), person.subject()))
                    .compose(known -> mapped.isEmpty()
                            ? turnAway(work, person, known, visitor).map(Optional.<String>empty())
                            : existing(work, mapped.get())
                                    .compose(rights -> known.map(id -> withRights(work, id, rights))
                                            .orElseGet(() -> create(work, person, rights)))
                                    .compose(user -> open(work, user, person, visitor))
                                    .map(Optional::of));
        });
    }

    private Future<String> open(Work work, User user, Person person, Visitor visitor) {
        String cookie = Secrets.newToken();
        Tx tx = work.tx();
        return SignOnStore.vouch(tx, user.id(), settings.issuer(), person.subject(), settings.tokenLifetime())
                .compose(vouched ->
                        SessionStore.open(tx, Secrets.hash(cookie), user.id(), SessionScope.CONSOLE, visitor))
                .compose(session -> SignOnStore.bind(tx, session.id(), person.idToken(), settings.sessionLifetime()))
                .compose(bound -> work.audit(Users.entry(user.name(), "login", user.id(), user.name())
                        .with(null, origin(person, visitor))))
                .map(cookie);
    }

    private Future<Void> turnAway(Work work, Person person, Optional<Long> known, Visitor visitor) {
        String object = "user/" + known.map(String::valueOf).orElse("unknown");
        Future<Void> stripped = known.map(id -> existing(work, NO_RIGHTS)
                        .compose(none -> withRights(work, id, none))
                        .compose(user -> SessionStore.endAll(work.tx(), id, null)))
                .orElseGet(Future::succeededFuture);
        return stripped.compose(done -> work.audit(new AuditEntry(
                PROVIDER.name(), "login_failed", object, nameOf(person), null, null, origin(person, visitor))));
    }

    private Map<String, Object> origin(Person person, Visitor visitor) {
        return Map.of(
                "address",
                visitor.address(),
                "issuer",
                settings.issuer(),
                "groups",
                person.groups().stream().map(Messages::storable).toList());
    }

    /** The mapping may name groups that have not been made yet. */
    private static Future<Rights> existing(Work work, RightsInput mapped) {
        return GroupStore.named(work.tx(), mapped.roles().keySet(), GroupStore.Hold.AGAINST_DELETION)
                .compose(groups -> {
                    Map<String, Role> roles = new HashMap<>(mapped.roles());
                    roles.keySet().retainAll(groups.keySet());
                    return new RightsInput(mapped.administrator(), mapped.everywhere(), roles, mapped.scripts())
                            .givenBy(work);
                });
    }

    private static Future<User> withRights(Work work, long id, Rights rights) {
        return UserStore.find(work.tx(), id)
                .map(Optional::orElseThrow)
                .compose(user ->
                        rights.equals(user.rights()) ? Future.succeededFuture(user) : Users.change(work, user, rights));
    }

    /** A name that is taken belongs to somebody else, so the newcomer's gets an ending. */
    private Future<User> create(Work work, Person person, Rights rights) {
        String name = nameOf(person);
        String distinct = name + "-"
                + Secrets.hash(settings.issuer() + " " + person.subject()).substring(0, 8);
        return Users.insert(work, name, null, rights)
                .compose(made ->
                        made.isPresent() ? Future.succeededFuture(made) : Users.insert(work, distinct, null, rights))
                .map(Optional::orElseThrow);
    }

    private static String nameOf(Person person) {
        try {
            return Users.name(Value.of(Messages.cut(person.name().replace(':', '-'), NAME_LENGTH)));
        } catch (InvalidInput unfit) {
            return "user";
        }
    }
}
