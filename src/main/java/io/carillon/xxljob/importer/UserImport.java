package io.carillon.xxljob.importer;

import io.carillon.access.Access;
import io.carillon.access.user.HostAccess;
import io.carillon.access.user.RightsInput;
import io.carillon.access.user.User;
import io.carillon.access.user.Users;
import io.carillon.core.Work;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.InTurn;
import io.carillon.xxljob.importer.ImportReport.Count;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes each of the source's users once. From then on they are managed here, so no import undoes a revocation. */
final class UserImport {
    private final Work work;
    private final Access access;
    private final ImportReport report;
    private final Set<String> groups;

    UserImport(Work work, Access access, ImportReport report, Set<String> groups) {
        this.work = work;
        this.access = access;
        this.report = report;
        this.groups = groups;
    }

    Future<Void> store(List<Imported.User> users) {
        return InTurn.each(
                users.stream().filter(this::isImportable).toList(),
                user -> ImportedUserStore.claim(work.tx(), User.key(user.name()))
                        .compose(isNew -> isNew ? create(user) : Future.succeededFuture()));
    }

    private boolean isImportable(Imported.User user) {
        try {
            Users.name(Value.of(user.name()));
        } catch (InvalidInput e) {
            odd(user, "username: " + e.reason(), "left out");
            return false;
        }
        // It would hold the name, and so keep a first start from making an administrator who can log in.
        if (user.digest() == null && User.key(user.name()).equals(HostAccess.FIRST_USER)) {
            odd(user, "would have no password", "Carillon's own user of this name stands in");
            return false;
        }
        return true;
    }

    /** In XXL-JOB, whoever has a group may do everything in it, GLUE included. */
    private Future<Void> create(Imported.User user) {
        Map<String, Role> roles = user.groups().stream()
                .filter(groups::contains)
                .collect(Collectors.toMap(group -> group, group -> Role.EDITOR));
        var rights = new RightsInput(user.administrator(), null, roles, true);
        String digest = user.digest();
        Future<String> hash =
                digest == null ? Future.succeededFuture() : access.passwords().wrap(digest);
        return hash.compose(wrapped -> access.users().createIfAbsent(work, user.name(), wrapped, rights))
                .compose(made -> {
                    if (made.isPresent()) {
                        report.add(Count.NEW_USERS, 1);
                        if (User.key(user.name()).equals(HostAccess.FIRST_USER)) {
                            odd(
                                    user,
                                    "comes before Carillon's first start",
                                    "keeps XXL-JOB's password, so adminPassword will not be used");
                        }
                    } else {
                        odd(user, "a user of this name is already here", "their password and rights stay");
                    }
                    return Future.succeededFuture();
                });
    }

    private void odd(Imported.User user, String problem, String remedy) {
        report.note(new Oddity("user " + Words.quote(user.name()), problem, remedy));
    }
}
