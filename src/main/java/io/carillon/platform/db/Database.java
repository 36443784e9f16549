package io.carillon.platform.db;

import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.codec.SocketConnectionBase;
import io.vertx.sqlclient.internal.SqlConnectionInternal;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A pool of connections whose every use has a deadline. Safe to share between verticles. */
public final class Database {
    /** Begins the {@code application_name} of every session of a node. */
    public static final String SESSION_PREFIX = "carillon ";

    private static final Set<String> WORTH_REPEATING = Set.of("40P01", "40001");
    private static final String CHECK_VIOLATION = "23514";
    private static final int TRIES = 4;
    private static final int CONNECTIONS_PER_LOOP = 4;
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private final Vertx vertx;
    private final Pool pool;
    private final Notices notices;
    private final Duration deadline;
    private final Set<SocketConnectionBase> open = ConcurrentHashMap.newKeySet();

    public Database(Vertx vertx, PgConnectOptions connection, Notices notices, int size, Duration deadline) {
        this.vertx = vertx;
        this.notices = notices;
        this.deadline = deadline;
        PgConnectOptions options = new PgConnectOptions(connection)
                .setCachePreparedStatements(true)
                .setPreparedStatementCacheSqlLimit(1 << 16)
                // Whoever finds this node's lease expired ends its sessions by this name, which frees their locks.
                .addProperty("application_name", sessionName(notices.nodeId()))
                .addProperty("idle_in_transaction_session_timeout", String.valueOf(2 * deadline.toMillis()))
                // The server does not notice a closed socket while a statement runs, and would keep its locks.
                .addProperty("statement_timeout", String.valueOf(2 * deadline.toMillis()))
                .addProperty("client_min_messages", "error")
                .addProperty("jit", "off");
        PoolOptions sizing = new PoolOptions()
                .setMaxSize(size)
                // Otherwise a connection logs in and decodes rows on the event loop of whichever verticle first asked
                // for it.
                .setEventLoopSize(size / CONNECTIONS_PER_LOOP)
                .setMaxWaitQueueSize(5000)
                .setIdleTimeout((int) deadline.toSeconds())
                .setConnectionTimeout((int) deadline.toMillis())
                .setConnectionTimeoutUnit(TimeUnit.MILLISECONDS);
        // Frees the pool's place of a connection whose handshake is never answered. The pool retires idle ones sooner.
        NetClientOptions transport = new NetClientOptions()
                .setIdleTimeout((int) deadline.toSeconds() + 3)
                .setConnectTimeout((int) deadline.toMillis());
        pool = PgBuilder.pool()
                .with(transport)
                .with(sizing)
                .connectingTo(options)
                .withConnectHandler(this::admit)
                .using(vertx)
                .build();
    }

    /**
     * Options for sessions that touch the live tables by key. Those tables swing between empty and large within seconds,
     * so their statistics are always stale, and a plan made while one was empty would scan it when it is full.
     *
     * <p>For the same reason a join to such a table is written {@code t.id = any(array[x.id])}. With a plain equality the
     * planner may walk the table's whole index, and all of {@code x} for each row; this form leaves it only the probe.
     */
    public static PgConnectOptions withIndexPlans(PgConnectOptions connection) {
        PgConnectOptions options =
                new PgConnectOptions(connection).addProperty("plan_cache_mode", "force_generic_plan");
        for (String method : List.of("seqscan", "bitmapscan", "hashjoin", "mergejoin")) {
            options.addProperty("enable_" + method, "off");
        }
        return options;
    }

    /** Runs the work in a transaction, again if it lost a deadlock: it must have no effect outside the database. */
    public <T> Future<T> transaction(Function<Tx, Future<T>> work) {
        return repeating(work, TRIES);
    }

    /** Runs the work in a transaction, at most once. A failure leaves it unknown whether it committed. */
    public <T> Future<T> transactionOnce(Function<Tx, Future<T>> work) {
        return session(tx -> tx.atomically(work));
    }

    /** Runs the work on one connection, each statement committing by itself. */
    public <T> Future<T> session(Function<Tx, Future<T>> work) {
        return pool.getConnection().compose(connection -> {
            logBreaks(connection);
            Tx tx = new Tx(connection, notices);
            // The client has no query deadline, and on a connection that was silently dropped it would wait for ever.
            long timer = vertx.setTimer(deadline.toMillis(), id -> sever(socketOf(connection)));
            return Future.succeededFuture(tx)
                    .compose(work)
                    .compose(result -> tx.sendNotices().map(result))
                    .andThen(result -> {
                        vertx.cancelTimer(timer);
                        connection.close();
                        if (result.succeeded()) {
                            tx.committed();
                        } else if (CHECK_VIOLATION.equals(sqlState(result.cause()))) {
                            notices.deliver(Topic.PARTITIONS, List.of());
                        }
                    });
        });
    }

    /** Drops every connection, failing the work on them. After a network fault, idle ones are as dead as the rest. */
    public void reset() {
        open.forEach(Database::sever);
    }

    public Future<Void> close() {
        reset();
        return pool.close();
    }

    /** The SQLSTATE of a failure, or "" if it did not come from the server. */
    public static String sqlState(Throwable failure) {
        return failure instanceof PgException refusal ? refusal.getSqlState() : "";
    }

    /** Without a handler the client prints these to standard error. The work on the connection fails as well. */
    static void logBreaks(SqlConnection connection) {
        connection.exceptionHandler(failure -> LOG.debug("A database connection broke", failure));
    }

    private <T> Future<T> repeating(Function<Tx, Future<T>> work, int tries) {
        return transactionOnce(work)
                .recover(failure -> tries > 1 && WORTH_REPEATING.contains(sqlState(failure))
                        ? repeating(work, tries - 1)
                        : Future.failedFuture(failure));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A close future never fails.
    private void admit(SqlConnection connection) {
        logBreaks(connection);
        SocketConnectionBase socket = socketOf(connection);
        open.add(socket);
        socket.socket().channelHandlerContext().channel().closeFuture().addListener(closed -> open.remove(socket));
        // For a connect handler, closing is what hands the connection to the pool.
        connection.close();
    }

    private static SocketConnectionBase socketOf(SqlConnection connection) {
        return (SocketConnectionBase)
                ((SqlConnectionInternal) connection).unwrap().unwrap();
    }

    /** Closes the socket itself: closing a pooled connection only returns it, and waits for its statement first. */
    @SuppressWarnings("FutureReturnValueIgnored") // The work on the connection fails, which is the report.
    private static void sever(SocketConnectionBase connection) {
        connection.socket().channelHandlerContext().close();
    }

    public static String sessionName(String nodeId) {
        return SESSION_PREFIX + nodeId;
    }
}
