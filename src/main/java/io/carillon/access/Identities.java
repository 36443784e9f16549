package io.carillon.access;

import io.carillon.access.login.Session;
import io.carillon.access.login.SessionScope;
import io.carillon.access.login.SessionStore;
import io.carillon.access.token.ApiToken;
import io.carillon.access.token.ApiTokenStore;
import io.carillon.access.user.Rights;
import io.carillon.access.user.UserStore;
import io.carillon.platform.auth.Secrets;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells who holds a session cookie or a named API token. An answer is remembered until a notice says that rights have
 * changed, and for a few seconds at most, in case that notice is lost.
 */
public final class Identities {
    /** Starts every named API token, which lets secret scanners find one, and spares other tokens a query. */
    public static final String TOKEN_PREFIX = "crl_";

    private static final Duration MAX_AGE = Duration.ofSeconds(3);
    private static final int MAX_REMEMBERED = 10_000;

    private record Key(String hash, @Nullable SessionScope scope) {}

    private record Answer(CompletionStage<Optional<Identity>> identity, long askedAt) {
        boolean isFresh() {
            return System.nanoTime() - askedAt < MAX_AGE.toNanos();
        }
    }

    private final Vertx vertx;
    private final Database database;
    private final Map<Key, Answer> answers = new ConcurrentHashMap<>();

    public Identities(Vertx vertx, Bus bus, Database database) {
        this.vertx = vertx;
        this.database = database;
        bus.on(Topic.ACCESS.address(), ids -> forget());
        bus.on(Topic.GROUPS.address(), ids -> forget());
    }

    public Future<Optional<Identity>> ofSession(String cookie, SessionScope scope) {
        String hash = Secrets.hash(cookie);
        return remembered(
                new Key(hash, scope),
                tx -> SessionStore.use(tx, hash, scope)
                        .compose(found ->
                                found.map(session -> withUser(tx, session)).orElseGet(Identities::nobody)));
    }

    public Future<Optional<Identity>> ofToken(String secret) {
        if (!secret.startsWith(TOKEN_PREFIX)) {
            return nobody();
        }
        String hash = Secrets.hash(secret);
        return remembered(
                new Key(hash, null),
                tx -> ApiTokenStore.use(tx, hash)
                        .compose(found ->
                                found.map(token -> withOwner(tx, token)).orElseGet(Identities::nobody)));
    }

    public void forget() {
        answers.clear();
    }

    private Future<Optional<Identity>> remembered(Key key, Function<Tx, Future<Optional<Identity>>> read) {
        Answer known = answers.get(key);
        Answer answer = known != null && known.isFresh() ? known : ask(key, read);
        // Each caller goes on in its own context, not in that of the request that happened to ask first.
        return Future.fromCompletionStage(answer.identity(), vertx.getOrCreateContext());
    }

    /** The answer is entered before the read starts, so that a change committed during the read drops it. */
    private Answer ask(Key key, Function<Tx, Future<Optional<Identity>>> read) {
        if (answers.size() >= MAX_REMEMBERED) {
            forget();
        }
        Promise<Optional<Identity>> identity = Promise.promise();
        Answer answer = new Answer(identity.future().toCompletionStage(), System.nanoTime());
        answers.put(key, answer);
        database.session(read).onComplete(result -> {
            if (result.failed() || result.result().isEmpty()) {
                answers.remove(key, answer);
            }
            identity.handle(result);
        });
        return answer;
    }

    private static Future<Optional<Identity>> withUser(Tx tx, Session session) {
        return UserStore.find(tx, session.userId()).map(found -> found.map(user -> Identity.of(session, user)));
    }

    private static Future<Optional<Identity>> withOwner(Tx tx, ApiToken token) {
        Long ownerId = token.ownerId();
        return ownerId == null
                ? Future.succeededFuture(Optional.of(Identity.of(token, Rights.ADMINISTRATOR)))
                : UserStore.find(tx, ownerId).map(found -> found.map(owner -> Identity.of(token, owner.rights())));
    }

    private static Future<Optional<Identity>> nobody() {
        return Future.succeededFuture(Optional.empty());
    }
}
