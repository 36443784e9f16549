package io.carillon.access.user;

import io.carillon.core.Work;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.function.Supplier;

/** What is done on the strength of access to the database itself: making the first administrator, and recovering a password. */
public final class HostAccess {
    public static final String FIRST_USER = "admin";

    private final Database database;
    private final Passwords passwords;

    public HostAccess(Database database, Passwords passwords) {
        this.database = database;
        this.passwords = passwords;
    }

    /**
     * Makes the first administrator, if there is none. Of several nodes that start together only one is asked for the
     * password, and before the commit, so that it can put it on disk first. Gives whether this call made the user.
     */
    public Future<Boolean> makeFirstAdministrator(Supplier<Future<String>> password) {
        return database.transactionOnce(tx -> Locks.users(tx)
                .compose(held -> UserStore.needsFirstUser(tx, FIRST_USER))
                .compose(needed -> needed
                        ? password.get()
                                .compose(passwords::hash)
                                .compose(hash ->
                                        Users.insert(new Work(tx, Users.HOST), FIRST_USER, hash, Rights.ADMINISTRATOR))
                                .map(Optional::isPresent)
                        : Future.succeededFuture(false)));
    }

    /** Ends the user's sessions, and lifts a block on their logins. */
    public Future<Void> resetPassword(String name, String password) {
        return passwords
                .hash(password)
                .compose(hash -> database.transaction(tx -> UserStore.named(tx, name)
                        .compose(found -> found.map(keyed ->
                                        Users.replacePassword(new Work(tx, Users.HOST), keyed.user(), hash, null))
                                .orElseGet(() -> unknown(tx, name)))));
    }

    private static Future<Void> unknown(Tx tx, String name) {
        return UserStore.administrators(tx)
                .compose(names -> Future.failedFuture(
                        new InvalidInput("", Phrase.of("access.noUser", Words.quote(name), Phrase.listing(names)))));
    }
}
