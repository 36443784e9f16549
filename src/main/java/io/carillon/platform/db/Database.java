package io.carillon.platform.db;

import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A pool of connections on which no reply is awaited past a deadline. Safe to share between verticles. */
public final class Database {
    /** Begins the {@code application_name} of every session of a node. The schema refuses release 0.1.0 by its own. */
    public static final String SESSION_PREFIX = "carillon-node ";

    private static final Set<String> WORTH_REPEATING = Set.of("40P01", "40001");
    private static final String CHECK_VIOLATION = "23514";
    private static final String READ_ONLY = "25006";
    private static final int TRIES = 4;
    private static final String DROPPED = "The database connections were dropped";
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private final Vertx vertx;
    private final Notices notices;
    private final Keyring keyring;
    private final Supplier<Connections> opening;
    private final Stalls stalls = new Stalls();
    private volatile Connections connections;
    private volatile Supplier<String> admission = () -> "";
    private volatile @Nullable InstantSource clock;
    private volatile boolean closed;

    public Database(Vertx vertx, Connector connector, Notices notices, int size, Duration deadline) {
        this.vertx = vertx;
        this.notices = notices;
        keyring = connector.keyring;
        Connector tuned = connector
                // Whoever finds this node silent ends its sessions by this name, which frees their locks.
                .with("application_name", sessionName(notices.nodeId()))
                .with("idle_in_transaction_session_timeout", 2 * deadline.toMillis())
                // The server does not notice a closed socket while a statement runs, and would keep its locks.
                .with("statement_timeout", 2 * deadline.toMillis())
                .with("client_min_messages", "error")
                .with("jit", "off");
        opening = () -> new Connections(vertx, tuned, () -> admission.get(), size, deadline);
        connections = opening.get();
    }

    /**
     * Puts the pool under a running node. {@code nodeClock} shields {@link Tx#now} from a jump of the database's clock,
     * and {@code check} gives a statement that each new connection must pass.
     */
    public void follow(InstantSource nodeClock, Supplier<String> check) {
        clock = nodeClock;
        admission = check;
    }

    /** Runs the work in a transaction, again if it lost a deadlock: it must have no effect outside the database. */
    public <T> Future<T> transaction(Function<Tx, Future<T>> work) {
        return repeating(work, TRIES);
    }

    /** Runs the work in a transaction, at most once. A failure leaves it unknown whether it committed. */
    public <T> Future<T> transactionOnce(Function<Tx, Future<T>> work) {
        return run(work.getClass(), tx -> tx.atomically(work));
    }

    /** Runs the work on one connection, each statement committing by itself. */
    public <T> Future<T> session(Function<Tx, Future<T>> work) {
        return run(work.getClass(), work);
    }

    /** Why some kind of work on this pool keeps failing, if any does. */
    public Optional<Throwable> stall() {
        return stalls.cause(System.nanoTime());
    }

    /** For when an outage is known to be over, so that work which is seldom tried does not keep it in mind. */
    public void forgetStalls() {
        stalls.forget();
    }

    /** Drops every connection, failing the work on them. After a network fault, idle ones are as dead as the rest. */
    public void reset() {
        connections.giveUp(VertxException.noStackTrace(DROPPED));
    }

    /**
     * Resets the pool if some work that is under way on it neither ends nor gets to another statement within this time.
     * Gives whether it did reset.
     */
    public Future<Boolean> resetIfStuck(Duration patience) {
        long since = System.nanoTime();
        Connections watched = connections;
        return Future.fromCompletionStage(watched.workUnderWay(), vertx.getOrCreateContext())
                .timeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .transform(ended -> Future.succeededFuture(watched.hasWorkIdleSince(since)))
                .onSuccess(stuck -> {
                    if (stuck) {
                        reset();
                    }
                });
    }

    /** Does not wait for a statement that is still running: its socket closes with Vert.x. */
    public synchronized Future<Void> close() {
        closed = true;
        return connections
                .giveUp(VertxException.noStackTrace(DROPPED))
                .timeout(1, TimeUnit.SECONDS)
                .otherwiseEmpty();
    }

    /** The SQLSTATE of a failure, or "" if it did not come from the server. */
    public static String sqlState(@Nullable Throwable failure) {
        return failure instanceof PgException refusal ? refusal.getSqlState() : "";
    }

    public static String sessionName(String nodeId) {
        return SESSION_PREFIX + nodeId;
    }

    /** Without a handler the client prints these to standard error. The work on the connection fails as well. */
    static SqlConnection logBreaks(SqlConnection connection) {
        return connection.exceptionHandler(failure -> LOG.debug("A database connection broke", failure));
    }

    /** {@code kind} is the class of the caller's lambda, which stands for the place in the program that it came from. */
    private <T> Future<T> run(Class<?> kind, Function<Tx, Future<T>> work) {
        record Done<T>(Tx tx, T result) {}
        long startedAt = System.nanoTime();
        Connections used = connections.isGivenUp() ? reopen() : connections;
        AtomicBoolean connected = new AtomicBoolean();
        return used.use(use -> {
                    connected.set(true);
                    stalls.note(SqlConnection.class, startedAt, startedAt, null);
                    Tx tx = new Tx(use, notices, keyring, clock);
                    return Future.succeededFuture(tx)
                            .compose(work)
                            .compose(result -> tx.sendNotices().map(new Done<>(tx, result)));
                })
                .andThen(done -> {
                    stalls.note(
                            connected.get() ? kind : SqlConnection.class, startedAt, System.nanoTime(), done.cause());
                    if (done.succeeded()) {
                        done.result().tx().committed();
                    } else if (CHECK_VIOLATION.equals(sqlState(done.cause()))) {
                        notices.deliver(Topic.PARTITIONS, List.of());
                    } else if (READ_ONLY.equals(sqlState(done.cause())) && !used.isGivenUp()) {
                        used.giveUp(done.cause());
                    }
                })
                .map(Done::result);
    }

    private synchronized Connections reopen() {
        if (connections.isGivenUp() && !closed) {
            connections = opening.get();
        }
        return connections;
    }

    private <T> Future<T> repeating(Function<Tx, Future<T>> work, int tries) {
        return transactionOnce(work)
                .recover(failure -> tries > 1 && WORTH_REPEATING.contains(sqlState(failure))
                        ? repeating(work, tries - 1)
                        : Future.failedFuture(failure));
    }
}
