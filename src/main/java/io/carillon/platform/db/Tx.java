package io.carillon.platform.db;

import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlResult;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One use of a connection, and what is to be told once it has committed. */
public final class Tx {
    /** A step forward of the database's clock by more than this is not believed at once. */
    public static final Duration LARGE_JUMP = Duration.ofMinutes(1);

    private static final int MAPPED_ON_EVENT_LOOP = 200;

    private final ConnectionUse use;
    private final Notices notices;
    private final Keyring keyring;
    private final @Nullable InstantSource nodeClock;
    private final Map<Topic, List<Long>> forThisNode = new EnumMap<>(Topic.class);
    private final Map<Topic, List<Long>> forOtherNodes = new EnumMap<>(Topic.class);
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final Map<Object, Supplier<Future<?>>> beforeCommit = new LinkedHashMap<>();
    private boolean rehearsal;

    Tx(ConnectionUse use, Notices notices, Keyring keyring, @Nullable InstantSource nodeClock) {
        this.keyring = keyring;
        this.nodeClock = nodeClock;
        this.use = use;
        this.notices = notices;
    }

    /** Tells every node, on commit. */
    public void tellAll(Topic topic, long... ids) {
        note(forThisNode, topic, ids);
        note(forOtherNodes, topic, ids);
    }

    /** Tells the node that owns the job, on commit. */
    public void tellOwner(Topic topic, long jobId, long... ids) {
        note(notices.owns(jobId) ? forThisNode : forOtherNodes, topic, ids);
    }

    /** Like {@link #tellOwner}, for a topic with few distinct ids: each is told once. */
    public void tellOwnerOnce(Topic topic, long jobId, long id) {
        if (!(notices.owns(jobId) ? forThisNode : forOtherNodes)
                .getOrDefault(topic, List.of())
                .contains(id)) {
            tellOwner(topic, jobId, id);
        }
    }

    public void tellThisNode(Topic topic) {
        note(forThisNode, topic, new long[0]);
    }

    /** Has a transaction end with this step, once however often it is asked for under the key. */
    public void beforeCommit(Object key, Supplier<Future<?>> step) {
        beforeCommit.putIfAbsent(key, step);
    }

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Says that this transaction only tries changes out and will be rolled back, so it must not hold up firing. */
    public void rehearse() {
        rehearsal = true;
    }

    public boolean isRehearsal() {
        return rehearsal;
    }

    /** Every secret goes through it on its way to or from a row. */
    public Keyring keyring() {
        return keyring;
    }

    public Statement sql(String template) {
        return new Statement(use.next(), template);
    }

    /** For the hot path, where a template's parsing would show. Gives the number of rows changed. Arguments are {@code $1}, {@code $2}...; arrays come from {@link Columns}. */
    public Future<Integer> execute(String sql, @Nullable Object... arguments) {
        return use.next().preparedQuery(sql).execute(tuple(arguments)).map(SqlResult::rowCount);
    }

    public <T> Future<List<T>> list(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return use.next()
                .preparedQuery(sql)
                .collecting(Collectors.mapping(mapper, Collectors.toList()))
                .execute(tuple(arguments))
                .map(SqlResult::value);
    }

    public <T> Future<Optional<T>> first(String sql, Function<Row, T> mapper, @Nullable Object... arguments) {
        return list(sql, mapper, arguments).map(rows -> rows.stream().findFirst());
    }

    /** For statements that cannot be prepared, or cannot run inside a transaction block. */
    public Future<Void> command(String sql) {
        return use.next().query(sql).execute().mapEmpty();
    }

    /** The database's clock, to the millisecond. */
    public Future<Instant> now() {
        return list("select date_trunc('milliseconds', clock_timestamp()) as now", row -> Rows.instant(row, "now"))
                .map(rows -> believed(rows.get(0)));
    }

    /** A reading of the database's clock, or the node's own time if that clock has jumped far ahead of it. */
    public Instant believed(Instant reading) {
        return nodeClock != null && reading.toEpochMilli() - nodeClock.millis() > LARGE_JUMP.toMillis()
                ? nodeClock.instant()
                : reading;
    }

    /** For work that a clock in the future would make destructive, such as retention. */
    public Future<Boolean> clockIsBelieved() {
        return sql("select clock_timestamp() as now, clock_ahead_ms from installation")
                .one(row -> row.getLong("clock_ahead_ms") == 0
                        && believed(Rows.instant(row, "now")).equals(Rows.instant(row, "now")));
    }

    /**
     * Has the server end this transaction if the node falls silent in it for so long. For one that locks a row which the
     * whole cluster needs: the node may freeze before the others know of it, or while they cannot evict it.
     */
    public Future<?> endIfIdleFor(Duration silence) {
        return command("set local idle_in_transaction_session_timeout = " + silence.toMillis());
    }

    /** Maps the items in order: on a worker thread if they are so many that they would hold up the event loop. */
    public <T, R> Future<List<R>> mapAll(List<T> items, Function<T, R> mapper) {
        Supplier<List<R>> mapping = () -> items.stream().map(mapper).toList();
        return items.size() > MAPPED_ON_EVENT_LOOP
                ? Vertx.currentContext().executeBlocking(mapping::get, false)
                : Future.succeededFuture(mapping).map(Supplier::get);
    }

    <T> Future<T> atomically(Function<Tx, Future<T>> work) {
        return use.next()
                .begin()
                .compose(transaction -> Future.succeededFuture(this)
                        .compose(work)
                        .compose(result ->
                                lastSteps().compose(done -> sendNotices()).map(result))
                        .compose(
                                result -> transaction.commit().map(result),
                                failure ->
                                        transaction.rollback().transform(rolledBack -> Future.failedFuture(failure))));
    }

    private Future<?> lastSteps() {
        Future<?> done = Future.succeededFuture();
        for (Supplier<Future<?>> step : beforeCommit.values()) {
            done = done.compose(before -> step.get());
        }
        return done;
    }

    Future<Void> sendNotices() {
        if (forOtherNodes.isEmpty()) {
            return Future.succeededFuture();
        }
        Object payloads = Columns.texts(notices.encode(forOtherNodes), payload -> payload);
        forOtherNodes.clear();
        return execute("select pg_notify(" + Notices.CHANNEL + ", payload) from unnest($1::text[]) payload", payloads)
                .mapEmpty();
    }

    void committed() {
        forThisNode.forEach(notices::deliver);
        afterCommit.forEach(Runnable::run);
    }

    private static void note(Map<Topic, List<Long>> notes, Topic topic, long[] ids) {
        List<Long> noted = notes.computeIfAbsent(topic, unused -> new ArrayList<>());
        for (long id : ids) {
            noted.add(id);
        }
    }

    private static Tuple tuple(@Nullable Object[] arguments) {
        Tuple tuple = Tuple.tuple();
        for (Object argument : arguments) {
            tuple.addValue(argument instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : argument);
        }
        return tuple;
    }
}
