package io.carillon.access.login;

import io.carillon.access.user.User;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.auth.Visitor;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;

/**
 * Limits wrong passwords, across nodes. A refused attempt is not counted, so a block ends a few minutes after the last
 * guess, and guesses from elsewhere never shut a network from which the user has logged in before.
 */
public final class Throttle {
    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final int PER_NAME_AND_NETWORK = 5;
    private static final int PER_NAME = 20;
    private static final int PER_NETWORK = 50;

    private Throttle() {}

    /** Fails with a {@link Refusal} if there have been too many, whether or not the user exists. */
    static Future<Void> admit(Tx tx, String name, Visitor visitor) {
        return LoginStore.failures(tx, hash(name), visitor.network(), WINDOW, name)
                .compose(failures -> blocks(failures)
                        ? Future.failedFuture(new Refusal(
                                Refusal.Kind.TOO_MANY, Phrase.of("access.tooManyGuesses", WINDOW.toMinutes())))
                        : Future.succeededFuture());
    }

    static Future<Void> failed(Tx tx, String name, Visitor visitor) {
        return LoginStore.addFailure(tx, hash(name), visitor.network(), WINDOW);
    }

    /** Guesses at a password that has been replaced no longer count. */
    public static Future<Void> lift(Tx tx, String name) {
        return LoginStore.forgive(tx, hash(name));
    }

    private static boolean blocks(LoginStore.Failures failures) {
        return failures.ofBoth() >= PER_NAME_AND_NETWORK
                || (!failures.familiar() && (failures.ofName() >= PER_NAME || failures.ofNetwork() >= PER_NETWORK));
    }

    private static String hash(String name) {
        return Secrets.hash(User.key(name));
    }
}
