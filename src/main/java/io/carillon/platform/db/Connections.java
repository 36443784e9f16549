package io.carillon.platform.db;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlConnectOptions;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool that can be given up as a whole, failing its work at once. The client has no way to drop one connection of a
 * pool, and after a failover or a network fault none of them is to be trusted anyway.
 */
final class Connections {
    private static final int PER_EVENT_LOOP = 4;
    private static final int WAITING = 5000;
    private static final long LONGEST_IDLE_MS = 15_000;
    private static final int STATEMENT_LENGTH = 1 << 16;

    private final Vertx vertx;
    private final Connector connector;
    private final Supplier<String> admission;
    private final Duration deadline;
    private final CompletableFuture<Pool> pool;
    private final Map<ConnectionUse, CompletableFuture<?>> underWay = new ConcurrentHashMap<>();
    private volatile @Nullable Throwable givenUp;

    /** {@code admission} gives statements that a new connection must pass besides the connector's own. */
    Connections(Vertx vertx, Connector connector, Supplier<String> admission, int size, Duration deadline) {
        this.vertx = vertx;
        this.connector = connector;
        this.admission = admission;
        this.deadline = deadline;
        // On a thread outside Vert.x: a pool is closed with the verticle on whose thread it was made.
        pool = CompletableFuture.supplyAsync(() -> build(size));
    }

    boolean isGivenUp() {
        return givenUp != null;
    }

    <T> Future<T> use(Function<ConnectionUse, Future<T>> work) {
        Context context = vertx.getOrCreateContext();
        CompletableFuture<T> outcome = new CompletableFuture<>();
        ConnectionUse use = new ConnectionUse();
        underWay.put(use, outcome);
        Throwable cause = givenUp;
        Future<Pool> built = cause == null ? Future.fromCompletionStage(pool, context) : Future.failedFuture(cause);
        built.compose(ready -> ready.withConnection(connection -> work.apply(use.open(Database.logBreaks(connection)))))
                .andThen(done -> underWay.remove(use))
                .onComplete(outcome::complete, outcome::completeExceptionally);
        return Future.fromCompletionStage(outcome, context);
    }

    /** Ends when all the work that is under way now has, however it ends. */
    CompletableFuture<?> workUnderWay() {
        return CompletableFuture.allOf(underWay.values().toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null);
    }

    boolean hasWorkIdleSince(long nanoTime) {
        return underWay.keySet().stream().anyMatch(use -> use.isIdleSince(nanoTime));
    }

    /** Ends once the connections are closed, which for one that awaits a reply may take until the deadline. */
    Future<Void> giveUp(Throwable cause) {
        givenUp = cause;
        underWay.values().forEach(outcome -> outcome.completeExceptionally(cause));
        return Future.fromCompletionStage(pool).compose(Pool::close);
    }

    private Pool build(int size) {
        int millis = (int) deadline.toMillis();
        PoolOptions sizing = new PoolOptions()
                .setMaxSize(size)
                // Otherwise a connection logs in and decodes rows on the loop of whichever verticle first asked for it.
                .setEventLoopSize(size / PER_EVENT_LOOP)
                .setMaxWaitQueueSize(WAITING)
                .setIdleTimeout((int) Math.min(millis / 2, LONGEST_IDLE_MS))
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                .setConnectionTimeout(millis)
                .setConnectionTimeoutUnit(TimeUnit.MILLISECONDS);
        // The client has no deadline for a statement, so the socket's stands in. The pool retires idle sockets sooner.
        NetClientOptions transport = new NetClientOptions()
                .setIdleTimeout(millis)
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                .setConnectTimeout(millis);
        return PgBuilder.pool()
                .with(transport)
                .with(sizing)
                .connectingTo(this::server)
                .withConnectHandler(this::admit)
                .using(vertx)
                .build();
    }

    private Future<SqlConnectOptions> server() {
        return connector
                .primary(vertx, deadline)
                .map(server ->
                        server.setCachePreparedStatements(true).setPreparedStatementCacheSqlLimit(STATEMENT_LENGTH));
    }

    /** Closing is how a connect handler hands its connection to the pool; it has no way to refuse just that one. */
    private void admit(SqlConnection connection) {
        Database.logBreaks(connection)
                .query(connector.setUp() + "; " + admission.get())
                .execute()
                .onFailure(this::giveUp)
                .onComplete(done -> connection.close());
    }
}
